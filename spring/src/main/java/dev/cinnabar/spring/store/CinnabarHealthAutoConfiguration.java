package dev.cinnabar.spring.store;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Import;

/** Adds {@code cinnabar} to Actuator's health, if the application has Actuator. */
@AutoConfiguration(after = CinnabarAutoConfiguration.class)
@Import(HealthRegistrar.class)
public final class CinnabarHealthAutoConfiguration {
  CinnabarHealthAutoConfiguration() {}
}
