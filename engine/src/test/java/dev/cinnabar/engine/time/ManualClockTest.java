package dev.cinnabar.engine.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualClockTest {
  @Test
  void runsDueTimersInOrderAtTheirOwnTimes() {
    ManualClock clock = new ManualClock(Instant.EPOCH);
    List<Long> times = new ArrayList<>();
    Runnable note = () -> times.add(clock.millis());
    clock.schedule(30, note);
    clock.schedule(10, () -> clock.schedule(20, note));
    clock.schedule(25, note).cancel();
    clock.schedule(41, note);
    clock.advance(Duration.ofMillis(40));
    assertThat(times).containsExactly(20L, 30L);
    assertThat(clock.millis()).isEqualTo(40);
  }
}
