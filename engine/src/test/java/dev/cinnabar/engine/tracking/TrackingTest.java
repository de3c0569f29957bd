package dev.cinnabar.engine.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrackingTest {
  private static final String ALL_STALE = ">[\"invalidate\", _]";

  @RegisterExtension final TestEngine engine = new TestEngine();

  @InBothProtocols
  void takesAndRefusesOptionsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          CLIENT GETREDIR
          CLIENT TRACKINGINFO
          CLIENT CACHING yes
          CLIENT TRACKING maybe
          CLIENT TRACKING on what
          CLIENT TRACKING on REDIRECT
          CLIENT TRACKING on REDIRECT x
          CLIENT TRACKING off REDIRECT 987654321
          CLIENT TRACKING on PREFIX a
          CLIENT TRACKING on BCAST OPTIN
          CLIENT TRACKING on OPTOUT OPTIN
          CLIENT TRACKING on BCAST PREFIX ab PREFIX a
          CLIENT TRACKING on BCAST PREFIX a PREFIX ab
          CLIENT TRACKING on BCAST PREFIX foo PREFIX bar NOLOOP
          CLIENT TRACKING on BCAST PREFIX fo
          CLIENT TRACKING on BCAST PREFIX foo
          CLIENT TRACKING on BCAST PREFIX barn
          CLIENT TRACKING on
          CLIENT TRACKINGINFO
          CLIENT TRACKING off
          CLIENT TRACKING on OPTIN
          CLIENT TRACKING on OPTOUT
          CLIENT TRACKING on BCAST
          CLIENT CACHING no
          CLIENT CACHING maybe
          CLIENT CACHING yes
          CLIENT GETREDIR
          CLIENT TRACKINGINFO
          NOSUCH
          CLIENT TRACKINGINFO
          RESET
          CLIENT TRACKINGINFO
          """);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " NOLOOP", " OPTIN", " OPTOUT", " BCAST", " BCAST PREFIX a PREFIX b NOLOOP"})
  void tellsOfTheSameChangesAsRedis(String options) {
    try (Twins twins = new Twins(3);
        Wire ourWriter = new EngineWire(twins.engine());
        Wire theirWriter = twins.connectToRedis()) {
      twins.run("CLIENT TRACKING on" + options);
      Random random = new Random(options.hashCode());
      for (int step = 0; step < 400; step++) {
        String line = randomCommand(random);
        if (random.nextInt(3) == 0) {
          assertThat(ourWriter.call(Wire.words(line)).isError())
              .isEqualTo(theirWriter.call(Wire.words(line)).isError());
          line = "ECHO other";
        } else if (random.nextBoolean()) {
          twins.run("CLIENT CACHING " + (random.nextBoolean() ? "yes" : "no"));
        }
        assertThat(hear(twins.ours(), line))
            .as("step %d: %s", step, line)
            .isEqualTo(hear(twins.theirs(), line));
      }
    }
  }

  private static String randomCommand(Random random) {
    String plain =
        "GET @;GET @;MGET @ @;EXISTS @;SET @ 1;SETNX @ 1;INCR @;MSET @ 1 @ 2;DEL @ @;GETDEL @;PERSIST @";
    // Redis 7.0 tracks the keys that a script declares, instead of those that it reads.
    String scripts =
        Twins.REDIS_IS_CURRENT
            ? ";EVAL return(redis.call('get','@')) 1 @;EVAL_RO return(1) 1 @"
            : "";
    List<String> commands = List.of((plain + scripts).split(";", -1));
    // For a plain FLUSHDB, Redis 7.4 alone sends the message before the reply.
    String line =
        random.nextInt(50) == 0 ? "FLUSHDB ASYNC" : commands.get(random.nextInt(commands.size()));
    while (line.contains("@")) {
      line = line.replaceFirst("@", "abc".charAt(random.nextInt(3)) + "" + random.nextInt(2));
    }
    return line;
  }

  /** A command's reply and all the messages up to a later command's. */
  private static List<String> hear(Wire wire, String line) {
    List<String> heard = new ArrayList<>();
    wire.send(Wire.words(line));
    for (Resp reply = wire.read(); ; reply = wire.read()) {
      if (reply.text().equals("PONG")) {
        return heard;
      }
      heard.add(reply.toString());
      if (reply.type() != '>') {
        wire.send("PING");
      }
    }
  }

  private static EngineWire track(TestEngine engine, String options) {
    EngineWire wire = engine.connect();
    wire.run("HELLO 3");
    assertThat(wire.run("CLIENT TRACKING on" + options)).isEqualTo("+OK");
    return wire;
  }

  private static String stale(String key) {
    return ">[\"invalidate\", [\"" + key + "\"]]";
  }

  @Test
  void expiryIsReportedEvenToTheClientWhoseCommandFoundIt() {
    EngineWire tracker = track(engine, " NOLOOP");
    engine.run("SET timer 1 PX 10");
    engine.run("SET reader 1 PX 20");
    tracker.run("MGET timer reader");
    engine.advance(15);
    assertThat(tracker.read()).hasToString(stale("timer"));
    engine.run("CLIENT PAUSE 1000 WRITE");
    engine.advance(15);
    assertThat(tracker.run("GET reader")).isEqualTo("_");
    assertThat(tracker.read()).hasToString(stale("reader"));
  }

  @Test
  void redirectReachesASubscriberAndItsLossIsReported() {
    EngineWire subscriber = engine.connect();
    long id = subscriber.call("CLIENT", "ID").asLong();
    subscriber.run("SUBSCRIBE __redis__:invalidate");
    EngineWire tracker = track(engine, " BCAST REDIRECT " + id);
    engine.run("MSET b 1 a 1");
    assertThat(subscriber.read())
        .hasToString("[\"message\", \"__redis__:invalidate\", [\"a\", \"b\"]]");
    subscriber.close();
    engine.run("SET a 2");
    assertThat(tracker.read()).hasToString(">[\"tracking-redir-broken\", :" + id + "]");
    assertThat(tracker.run("CLIENT INFO")).contains("flags=tRB", "redir=" + id);
  }

  @Test
  void cachingCoversAWholeTransactionWhoseReplyComesFirst() {
    EngineWire tracker = track(engine, " OPTIN");
    Stream.of("CLIENT CACHING yes", "MULTI", "GET a", "GET b", "INCR b").forEach(tracker::run);
    assertThat(tracker.run("EXEC")).isEqualTo("[_, _, :1]");
    assertThat(tracker.read()).hasToString(stale("b"));
    tracker.run("GET c");
    engine.run("MSET c 1 a 1");
    assertThat(tracker.read()).hasToString(stale("a"));
    assertThat(tracker.isSilent()).isTrue();
  }

  @Test
  void swappingDatabasesMakesEveryCacheStale() {
    EngineWire tracker = track(engine, "");
    engine.run("SWAPDB 0 1");
    assertThat(tracker.read()).hasToString(ALL_STALE);
  }

  @Test
  void fullTableGivesUpItsOldestKey() {
    EngineWire tracker = track(engine, "");
    engine.run("CONFIG SET tracking-table-max-keys 2");
    tracker.run("MGET a b c");
    assertThat(tracker.read()).hasToString(stale("a"));
    assertThat(engine.run("INFO")).contains("tracking_total_keys:2\r", "tracking_clients:1\r");
  }

  @Test
  void clientsThatHaveGoneDoNotPileUpOnAKey() {
    track(engine, "").run("GET hot");
    for (int i = 0; i < 100; i++) {
      try (EngineWire visitor = track(engine, "")) {
        visitor.run("GET hot");
      }
    }
    assertThat(engine.run("INFO stats")).contains("tracking_total_items:2\r");
  }

  @Test
  void scriptThatReadsWithoutEndStaysWithinTheBudgetAndLeavesNoStaleKey() {
    HeapBudget budget = new HeapBudget(8 << 20);
    try (TestEngine small =
        new TestEngine(builder -> builder.budget(budget).set("slowlog-max-len", "0"))) {
      EngineWire tracker = track(small, "");
      tracker.call("EVAL", "for i = 1, 30000 do redis.call('get', 'key' .. i) end", 0);
      assertThat(hear(tracker, "ECHO done")).contains(ALL_STALE);
      long whileTracking = budget.used();
      tracker.run("CLIENT TRACKING off");
      assertThat(whileTracking - budget.used()).isBetween(400_000L, budget.ceiling() / 16);
    }
  }

  @Test
  void closingTheEngineReturnsAllThatTrackingHeld() {
    HeapBudget budget = new HeapBudget(8 << 20);
    try (TestEngine small = new TestEngine(builder -> builder.budget(budget))) {
      track(small, "").run("MGET a b");
      track(small, " BCAST PREFIX a");
      assertThat(budget.used()).isPositive();
    }
    assertThat(budget.used()).isZero();
  }
}
