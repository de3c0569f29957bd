package dev.cinnabar.backend.lettuce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.server.Server;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Cinnabar's own server stands in for Redis here, as a test can set its clock. */
class ServerClockTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final ManualClock clock = new ManualClock(Instant.parse("2040-01-01T00:00:00Z"));
  @AutoClose private final Engine engine = Engine.builder().clock(clock).start();
  private final Server server = Server.start(engine, 0);
  @AutoClose private final CuttingProxy proxy = CuttingProxy.to(server.port());

  private Cinnabar open(Duration timeout) {
    return Cinnabar.builder("redis://127.0.0.1:" + proxy.port()).timeout(timeout).open();
  }

  @Test
  void writesFollowAClockThatIsFarOffAndJumps() {
    try (server;
        Cinnabar cinnabar = open(PATIENCE)) {
      Tally tally = new Tally(cinnabar, "t");
      assertThat(tally.add("a", 1)).isOne();
      clock.advance(Duration.ofDays(1));
      assertThat(cinnabar.call("KEYS", "*:replies:*").asList()).isEmpty();
      assertThat(tally.add("a", 1)).isEqualTo(2);
    }
  }

  @Test
  void writeIsNotRepeatedOnceItsRecordHasExpired() {
    try (server;
        Cinnabar cinnabar = open(PATIENCE);
        Cinnabar direct = Cinnabar.builder(engine).open()) {
      Tally tally = new Tally(cinnabar, "t");
      tally.add("a", 1);
      proxy.delayReplies(PATIENCE);
      Future<Long> second = Crowd.start(() -> tally.add("a", 1));
      await().atMost(PATIENCE).until(() -> new Tally(direct, "t").get("a") == 2);
      clock.advance(Duration.ofDays(1));
      proxy.cutAll();
      proxy.heal();

      assertThatThrownBy(second::get).hasCauseInstanceOf(OutcomeUnknownException.class);
      assertThat(tally.get("a")).isEqualTo(2);
    }
  }
}
