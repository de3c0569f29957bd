package dev.cinnabar.shop;

import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.event.EventListener;

@SpringBootApplication
@ConfigurationPropertiesScan
public class Shop {
  public static void main(String[] args) {
    // Under the profile "fleet" H2 listens for the other shops, by default on every interface.
    System.setProperty("h2.bindAddress", "127.0.0.1");
    SpringApplication.run(Shop.class, args);
  }

  @EventListener
  void announce(ApplicationReadyEvent ready) {
    String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
    LoggerFactory.getLogger(Shop.class).info("The shop is open at http://127.0.0.1:{}", port);
  }
}
