package dev.cinnabar.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.Crowd;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineKitTest {
  private static final Step STRAY = Step.writeScript(Tally.class, "stray.lua");
  private static final Instant START = Instant.parse("2026-05-01T00:00:00.123Z");

  private final ManualClock clock = new ManualClock(START);
  private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open();
  private final Tally tally = new Tally(cinnabar, "t");
  private final Kit kit = tally.kit;

  @AfterEach
  void close() {
    cinnabar.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"variable", "expression", "second", "protected", "alias"})
  void stepMayTouchOnlyItsDeclaredKeys(String way) {
    Key own = kit.home().subject("own");
    Key other = kit.home().subject("other");
    assertThat(kit.run(STRAY.on(own, other).with(way, other)).failure()).isEmpty();
    assertThatThrownBy(() -> kit.run(STRAY.on(own).with(way, other)))
        .isInstanceOf(RefusedException.class)
        .hasMessageStartingWith("UNDECLARED")
        .hasMessageContaining(other.name());
  }

  @Test
  void awaitingASubscriptionEndsOnAnInterruptWhichStaysSet() {
    Subscription subscription = kit.subscribe(kit.channel("news"), (channel, message) -> {});
    Thread.currentThread().interrupt();
    assertThatThrownBy(subscription::awaitLive).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void rawScriptMayTouchAnyKey() {
    assertThat(cinnabar.call("EVAL", "return redis.call('INCR', 'any')", 0).asLong()).isOne();
  }

  @Test
  void bulkCallsKeepTheirOrderWhileScriptsAreFlushedAndLoaded() {
    Callable<Long> flushAndLoad =
        () -> {
          cinnabar.call("SCRIPT", "FLUSH");
          return tally.add("other", 1);
        };
    try (Crowd<Long> flusher = Crowd.start(1, flushAndLoad)) {
      flusher.awaitCalls(1);
      assertThat(kit.runAll(Collections.nCopies(3000, tally.adding("a", 1))))
          .map(Reply::asLong)
          .isEqualTo(LongStream.rangeClosed(1, 3000).boxed().toList());
      assertThat(flusher.stop()).isSorted();
    }
  }

  @Test
  void bulkReadsRunAScriptThatTheEngineLacks() {
    Call now = Step.readScript(Tally.class, "now.lua").on(kit.home().common("x"));
    assertThat(kit.runAll(List.of(now, now)))
        .extracting(reply -> reply.get(0).asLong())
        .containsExactly(START.toEpochMilli(), START.toEpochMilli());
  }

  @Test
  void stepsSeeTheInjectedClock() {
    Reply now = kit.run(Step.readScript(Tally.class, "now.lua").on(kit.home().common("x")));
    assertThat(now.get(0).asLong()).isEqualTo(START.toEpochMilli());
    assertThat(now.get(1).asLong()).isEqualTo(START.toEpochMilli() * 1000);
  }

  @Test
  void advancingTheClockRunsTasksInOrder() {
    List<Long> counts = new ArrayList<>();
    kit.time().schedule(Duration.ofMinutes(2), () -> counts.add(tally.add("a", 10)));
    kit.time().schedule(Duration.ofMinutes(1), () -> counts.add(tally.add("a", 1)));
    kit.time().schedule(Duration.ofMinutes(1), () -> counts.add(-1L)).cancel();
    clock.advance(Duration.ofMinutes(2));
    assertThat(counts).containsExactly(1L, 11L);
  }

  @Test
  void listenerHearsOfMessagesAndGaps() throws InterruptedException {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    Subscription subscription =
        kit.subscribe(
            kit.channel("news"), (channel, message) -> heard.add(new String(message, UTF_8)));
    assertThat(subscription.awaitLive()).isTrue();
    kit.publish(kit.channel("news"), "hello".getBytes(UTF_8));
    assertThat(heard.poll(30, SECONDS)).isEqualTo("hello");
  }
}
