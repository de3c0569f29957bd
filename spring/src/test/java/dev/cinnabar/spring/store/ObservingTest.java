package dev.cinnabar.spring.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.spring.Applications;
import dev.cinnabar.testing.ServerProcess;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import org.springframework.expression.spel.standard.SpelExpressionParser;

class ObservingTest {
  /** By expression, since each line of Boot has its own health classes. */
  private static String health(ApplicationContext app) {
    return new SpelExpressionParser()
        .parseRaw("health().toString()")
        .getValue(app.getBean("cinnabarHealthIndicator"), String.class);
  }

  @Test
  void healthGoesDownWithTheServerAndShowsNoPassword() {
    try (ServerProcess redis = ServerProcess.redis("--requirepass", "hunter2")) {
      Applications.plain()
          .withPropertyValues("cinnabar.uri=redis://:hunter2@127.0.0.1:" + redis.port())
          .run(
              app -> {
                assertThat(health(app)).startsWith("UP").contains("127.0.0.1:" + redis.port());
                redis.process().destroyForcibly().waitFor();
                assertThat(health(app)).startsWith("DOWN").doesNotContain("hunter2");
              });
    }
  }

  @Test
  void healthCanBeTurnedOff() {
    Applications.inMemory()
        .withPropertyValues("management.health.cinnabar.enabled=false")
        .run(app -> assertThat(app).doesNotHaveBean("cinnabarHealthIndicator"));
  }

  @Test
  void recipesAndEngineReportToTheApplicationsRegistry() {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    Applications.inMemory()
        .withBean(MeterRegistry.class, () -> registry)
        .run(
            app -> {
              RateLimiter.of(app.getBean(Cinnabar.class), "api", 1, Duration.ofDays(1))
                  .tryAcquire("ann");

              assertThat(registry.get("cinnabar.limiter.admitted").counter().count()).isOne();
              assertThat(registry.get("cinnabar.engine.memory.used").gauge().value()).isPositive();
              assertThat(registry.get("cinnabar.engine.memory.max").gauge().value()).isPositive();
              assertThat(registry.get("cinnabar.engine.commands").functionCounter().count())
                  .isPositive();
              assertThat(registry.get("cinnabar.engine.keys.expired").functionCounter().count())
                  .isZero();
              assertThat(registry.get("cinnabar.engine.keys.evicted").functionCounter().count())
                  .isZero();
            });

    assertThat(registry.getMetersAsString()).doesNotContain("cinnabar.engine");
  }
}
