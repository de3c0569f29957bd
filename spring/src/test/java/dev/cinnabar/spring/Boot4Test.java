package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.data.redis.test.autoconfigure.DataRedisTest;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.test.context.ContextConfiguration;

/** What only Boot 4's classes can show. */
@DataRedisTest
@ContextConfiguration(classes = Boot4Test.Application.class)
class Boot4Test {
  @AutoConfigurationPackage(basePackages = "dev.cinnabar.spring.existing")
  static class Application {}

  private record Details(int port) implements DataRedisConnectionDetails {
    @Override
    public Standalone getStandalone() {
      return Standalone.of("127.0.0.1", port, 2);
    }
  }

  @Test
  void sliceTestRunsInMemory(@Autowired StringRedisTemplate redis, @Autowired Cinnabar cinnabar) {
    redis.opsForValue().set("greeting", "hello");

    assertThat(cinnabar.call("GET", "greeting").asString()).isEqualTo("hello");
    assertThat(cinnabar.call("INFO", "persistence").asString()).contains("aof_enabled:0");
  }

  @Test
  void connectionDetailsNameTheStore() {
    try (ServerProcess redis = ServerProcess.redis();
        Wire wire = redis.connect()) {
      Applications.plain()
          .withBean(DataRedisConnectionDetails.class, () -> new Details(redis.port()))
          .run(app -> app.getBean(Cinnabar.class).call("SET", "greeting", "hello"));

      wire.call("SELECT", 2);
      assertThat(wire.call("GET", "greeting").text()).isEqualTo("hello");
    }
  }
}
