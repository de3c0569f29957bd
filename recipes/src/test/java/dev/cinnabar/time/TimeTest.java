package dev.cinnabar.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.Crowd;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TimeTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration FOR_EVER = Duration.ofSeconds(Long.MAX_VALUE);

  private final Scheduler scheduler = new Scheduler();
  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
  private final Time manual = new Time(clock, scheduler);
  private final Time real = new Time(null, scheduler);

  @AfterEach
  void stop() {
    scheduler.stop();
  }

  @Test
  void advancingTheClockEndsATimedWait() {
    long deadline = manual.nanosAfter(Duration.ofHours(1));
    Future<Boolean> raised = Crowd.start(() -> manual.signal().awaitUntil(deadline));
    clock.advance(Duration.ofMinutes(59));
    assertThat(raised).isNotDone();
    clock.advance(Duration.ofMinutes(1));
    assertThat(raised).succeedsWithin(PATIENCE).isEqualTo(false);
  }

  @Test
  void earlyRaisesAreKeptAndCountAsOne() throws InterruptedException {
    Signal signal = real.signal();
    signal.raise();
    signal.raise();
    assertThat(signal.await(FOR_EVER)).isTrue();
    assertThat(signal.await(Duration.ofMillis(1))).isFalse();
  }

  @Test
  void interruptEndsAWait() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> real.sleep(FOR_EVER)).isInstanceOf(InterruptedException.class);
  }

  @Test
  void alarmRingsWhileEveryTaskIsBlocked() throws InterruptedException {
    CompletableFuture<Boolean> rung = new CompletableFuture<>();
    for (int i = 0; i < 100; i++) {
      real.schedule(Duration.ZERO, rung::join);
    }
    real.alarm(Duration.ofMillis(1), () -> rung.complete(true));
    assertThat(real.await(rung, PATIENCE)).isTrue();
  }
}
