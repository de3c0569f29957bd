package dev.cinnabar.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs test classes that must fail, or that need JUnit set up otherwise. */
class LaunchedTest {
  private static final int AT_ONCE = 4;
  private static final String PARALLEL = "junit.jupiter.execution.parallel.";

  /** Keeps a class from running unless this test launches it. */
  private static final String LAUNCHED = "dev.cinnabar.junit.LaunchedTest#isLaunched";

  static boolean isLaunched(ExtensionContext context) {
    return context.getConfigurationParameter(LAUNCHED).isPresent();
  }

  private static EngineExecutionResults launch(Class<?> tests) {
    return EngineTestKit.engine("junit-jupiter")
        .configurationParameter(LAUNCHED, "true")
        .configurationParameter(PARALLEL + "enabled", "true")
        .configurationParameter(PARALLEL + "config.strategy", "fixed")
        .configurationParameter(PARALLEL + "config.fixed.parallelism", "" + 2 * AT_ONCE)
        .selectors(selectClass(tests))
        .execute();
  }

  private static List<String> failuresOf(Class<?> tests) {
    return launch(tests).allEvents().failed().stream()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .map(result -> result.getThrowable().orElseThrow().getMessage())
        .toList();
  }

  @EnabledIf(LAUNCHED)
  @WithCinnabar(time = "2030-01-01T00:00:00Z")
  static class Parallel {
    private static final CyclicBarrier ALL = new CyclicBarrier(AT_ONCE);

    @RepeatedTest(AT_ONCE)
    @Execution(ExecutionMode.CONCURRENT)
    void hasItsOwnDataClockAndFaults(TestEngine engine, RepetitionInfo repetition)
        throws Exception {
      int number = repetition.getCurrentRepetition();
      try (Wire wire = SocketWire.connect(engine.port())) {
        wire.call("INCRBY", "n", number);
        engine.advance(Duration.ofSeconds(number));
        engine.next("PING").fail("ERR " + number);
        ALL.await(60, SECONDS);

        assertThat(wire.call("GET", "n").asLong()).isEqualTo(number);
        assertThat(wire.call("TIME").get(0).asLong() % 60).isEqualTo(number);
        assertThat(wire.run("PING")).isEqualTo("-ERR " + number);
      }
    }
  }

  @Test
  void parallelTestsDoNotMeet() {
    launch(Parallel.class).testEvents().assertStatistics(tests -> tests.succeeded(AT_ONCE));
  }

  @EnabledIf(LAUNCHED)
  @WithCinnabar
  static class FillsBeforeAll {
    @BeforeAll
    static void fill(Cinnabar cinnabar) {}

    @Test
    void neverRuns() {}
  }

  @Test
  void beforeAllIsToldThatNoTestWouldSeeItsEngine() {
    assertThat(failuresOf(FillsBeforeAll.class))
        .singleElement()
        .asString()
        .contains("fill(", "shared = true");
  }

  @EnabledIf(LAUNCHED)
  static class BadOptions {
    @Test
    @WithCinnabar(time = "noon")
    void time(Cinnabar cinnabar) {}

    @Test
    @WithCinnabar(settings = "maxmemory lots")
    void value(Cinnabar cinnabar) {}

    @Test
    @WithCinnabar(settings = "maxmemory=1mb")
    void syntax(Cinnabar cinnabar) {}

    @Test
    @WithCinnabar(settings = "port 7000")
    void port(Cinnabar cinnabar) {}
  }

  @Test
  void badOptionIsNamedWithItsValue() {
    assertThat(String.join("\n", failuresOf(BadOptions.class)))
        .contains("time is 'noon'", "'lots' for 'maxmemory'", "'maxmemory=1mb'", "'port 7000'");
  }

  @EnabledIf(LAUNCHED)
  @WithCinnabar
  static class BrokenConstructor {
    static final AtomicReference<TestEngine> GIVEN = new AtomicReference<>();

    BrokenConstructor(TestEngine engine) {
      GIVEN.set(engine);
      throw new IllegalStateException("broken");
    }

    @Test
    void neverRuns() {}
  }

  @Test
  void engineIsClosedThoughTheConstructorThrew() {
    assertThat(failuresOf(BrokenConstructor.class)).containsExactly("broken");
    assertThatThrownBy(BrokenConstructor.GIVEN.get()::port).hasMessageContaining("closed");
  }
}
