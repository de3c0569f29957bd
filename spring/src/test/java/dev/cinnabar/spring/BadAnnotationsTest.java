package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cinnabar.Cinnabar;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.http.ResponseEntity;
import org.springframework.scheduling.annotation.Async;

/** An annotation that could not keep its promise stops the start. */
class BadAnnotationsTest {
  static class Misspelt {
    @Locked(name = "a", key = "'order:' + #oder")
    void run(String order) {}
  }

  static class Final {
    @Locked(name = "a")
    final void run() {}
  }

  static class Later {
    @Locked(name = "a")
    CompletableFuture<String> run() {
      return new CompletableFuture<>();
    }
  }

  static class Published {
    @Locked(name = "a")
    Flow.Publisher<String> run() {
      return new SubmissionPublisher<>();
    }
  }

  static class NoPeriod {
    @RateLimited(name = "a", limit = 1, period = "often")
    void run() {}
  }

  static class Unreadable {
    @Idempotent(name = "a", key = "#id")
    ResponseEntity<String> run(String id) {
      return ResponseEntity.ok(id);
    }
  }

  static class NoPayload {
    @JobListener(name = "a")
    void run() {}
  }

  static class Detached {
    @Async
    @JobListener(name = "a")
    void run(String payload) {}
  }

  static List<Arguments> beans() {
    return List.of(
        arguments(Misspelt.class, "#oder is no parameter"),
        arguments(Final.class, "final method"),
        arguments(Later.class, "may end before its work does"),
        arguments(Published.class, "may end before its work does"),
        arguments(NoPayload.class, "needs one parameter"),
        arguments(Detached.class, "done before it has run"),
        arguments(NoPeriod.class, "'often'"),
        arguments(Unreadable.class, "cannot be read back"));
  }

  @ParameterizedTest
  @MethodSource("beans")
  void errorNamesTheMethodAndTheReason(Class<?> bean, String reason) {
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(CinnabarAnnotationsAutoConfiguration.class))
        .withBean(Cinnabar.class, () -> Cinnabar.open("mem:"))
        .withBean(bean)
        .run(
            app ->
                assertThat(app)
                    .getFailure()
                    .hasMessageContainingAll(bean.getName() + ".run", reason));
  }
}
