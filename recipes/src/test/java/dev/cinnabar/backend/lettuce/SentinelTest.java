package dev.cinnabar.backend.lettuce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.Recorder;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.testing.RedisSentinel;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SentinelTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @AutoClose private final RedisSentinel group = RedisSentinel.start();

  @Test
  void callsAndSubscriptionsFollowAFailover() throws InterruptedException {
    try (Cinnabar cinnabar = Cinnabar.builder(group.uri()).timeout(PATIENCE).open()) {
      Tally tally = new Tally(cinnabar, "t");
      Recorder recorder = new Recorder();
      tally.kit.subscribe("news", recorder);
      recorder.expect("live");
      tally.kit.run(tally.adding("a", 1).awaitingReplica());

      group.killPrimary();

      assertThat(tally.kit.run(tally.adding("a", 1).awaitingReplica()).asLong()).isEqualTo(2);
      recorder.expect("gap", "live");
    }
  }

  @Test
  void demotedPrimaryIsLeft() {
    try (Cinnabar cinnabar = Cinnabar.builder(group.uri()).timeout(PATIENCE).open()) {
      Tally tally = new Tally(cinnabar, "t");
      tally.kit.run(tally.adding("a", 1).awaitingReplica());
      group.demotePrimary();
      assertThat(tally.add("a", 1)).isEqualTo(2);
    }
  }
}
