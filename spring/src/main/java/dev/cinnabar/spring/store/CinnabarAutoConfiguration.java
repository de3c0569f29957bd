package dev.cinnabar.spring.store;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.Codec;
import dev.cinnabar.engine.time.EngineClock;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Gives an application its {@link Cinnabar}, and sends Spring Data Redis to the same store. With a
 * {@code Cinnabar} bean of the application's own, it does neither.
 */
@AutoConfiguration
@ConditionalOnMissingBean(Cinnabar.class)
@EnableConfigurationProperties(CinnabarProperties.class)
public final class CinnabarAutoConfiguration {
  CinnabarAutoConfiguration() {}

  @Bean
  static SpringDataRedirect cinnabarSpringDataRedirect(ConfigurableListableBeanFactory beans) {
    return new SpringDataRedirect(beans);
  }

  @Bean
  StoreChoice cinnabarStoreChoice(
      CinnabarProperties properties,
      Environment environment,
      ConfigurableListableBeanFactory beans) {
    return new StoreChoice(properties, environment, beans);
  }

  @Bean(SpringDataRedirect.STORE)
  Store cinnabarStore(StoreChoice choice) {
    return choice.open();
  }

  @Bean
  @Lazy(false)
  @Nullable EngineMeters cinnabarEngineMeters(Store store, ObjectProvider<MeterRegistry> meters) {
    MeterRegistry registry = meters.getIfUnique();
    return registry != null && store instanceof EmbeddedStore embedded
        ? new EngineMeters(embedded.engine(), registry)
        : null;
  }

  @Bean
  Cinnabar cinnabar(
      Store store,
      StoreChoice choice,
      ObjectProvider<MeterRegistry> meters,
      CinnabarProperties properties,
      ObjectProvider<Codec> codec,
      ObjectProvider<EngineClock> clock) {
    Cinnabar.Builder builder =
        store.builder().namespace(properties.namespace()).timeout(properties.timeout());
    meters.ifUnique(builder::meters);
    codec.ifAvailable(builder::codec);
    clock.ifAvailable(builder::clock);
    LoggerFactory.getLogger(Cinnabar.class)
        .info("Cinnabar uses {}, {}", store, choice.explain(store));
    return builder.open();
  }
}
