package dev.cinnabar.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@WithCinnabar
class TestEngineTest {
  private static Set<Thread> cinnabarThreads(String kind) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("cinnabar" + kind))
        .collect(Collectors.toSet());
  }

  @Test
  void socketOpensOnlyWhenAskedFor(Cinnabar cinnabar, TestEngine engine) {
    Set<Thread> before = cinnabarThreads("-network");
    cinnabar.call("SET", "k", "v");
    engine.restart();
    assertThat(cinnabarThreads("-network")).isSubsetOf(before);

    try (Wire wire = SocketWire.connect(engine.port())) {
      assertThat(wire.run("GET k")).isEqualTo("\"v\"");
      assertThat(cinnabarThreads("-network")).hasSizeGreaterThan(before.size());
    }
  }

  @Test
  void closingLeavesNoThreadOrConnectionEvenUnderAFault() {
    Set<Thread> before = cinnabarThreads("");
    TestEngine engine = new TestEngine(new Choices(1, Instant.now(), true, false, List.of()));
    try (Wire wire = SocketWire.connect(engine.port())) {
      wire.run("PING");
      JobQueue.of(engine.cinnabar(), "mails", String.class).work(2, job -> {});
      engine.every("@write").dropConnection();
      engine.close();

      assertThatThrownBy(wire::read).isInstanceOf(UncheckedIOException.class);
    }
    assertThat(cinnabarThreads("")).isSubsetOf(before);
  }

  @Test
  void clockStandsStillUntilAdvancedAndThenEndsKeysAndWaits(Cinnabar cinnabar, TestEngine engine) {
    Instant start = engine.clock().instant();
    try (Wire wire = SocketWire.connect(engine.port())) {
      wire.run("SET k v PX 1");
      wire.send("BLPOP", "list", 3600);
      await().until(() -> cinnabar.call("INFO").asString().contains("blocked_clients:1"));
      assertThat(cinnabar.call("PTTL", "k").asLong()).isEqualTo(1);

      engine.advance(Duration.ofHours(1));

      assertThat(wire.read().isNil()).isTrue();
      assertThat(wire.run("DBSIZE")).isEqualTo(":0");
      assertThat(engine.clock().instant()).isEqualTo(start.plusSeconds(3600));
    }
  }

  @Test
  @WithCinnabar(ticking = true)
  void tickingClockRunsAndCanStillBeAdvanced(TestEngine engine) {
    try (Wire wire = SocketWire.connect(engine.port())) {
      wire.run("SET k v EX 86400");
      assertThat(wire.run("BLPOP list 0.02")).isEqualTo("nil[]");
      engine.advance(Duration.ofDays(1));
      assertThat(wire.run("DBSIZE")).isEqualTo(":0");
    }
  }

  private static List<String> picks(Cinnabar cinnabar) {
    IntStream.range(0, 1000).forEach(i -> cinnabar.call("SADD", "s", "m" + i));
    return cinnabar.call("SPOP", "s", 10).asStrings();
  }

  @Test
  @WithCinnabar(seed = 7)
  void seedDecidesRandomPicks(Cinnabar cinnabar) {
    try (TestEngine same = new TestEngine(new Choices(7, Instant.now(), false, false, List.of()));
        TestEngine other = TestEngine.start()) {
      assertThat(picks(cinnabar))
          .isEqualTo(picks(same.cinnabar()))
          .isNotEqualTo(picks(other.cinnabar()));
    }
  }

  @Test
  void anotherCinnabarSharesTheDataAndTakesOptions(Cinnabar cinnabar, TestEngine engine) {
    Counters.of(cinnabar, "views").add("a", 1);

    assertThat(Counters.of(engine.open(options -> options), "views").get("a")).isEqualTo(1);
    assertThat(Counters.of(engine.open(options -> options.namespace("x")), "views").get("a"))
        .isZero();
  }

  @Test
  @WithCinnabar(settings = {"maxmemory 10mb", "requirepass two words"})
  void restartKeepsDataAndPortAndLosesTheRest(TestEngine engine) {
    int port = engine.port();
    String sha;
    String runId;
    try (Wire wire = SocketWire.connect(port)) {
      wire.call("AUTH", "two words");
      wire.run("SET k v EX 100");
      wire.run("CONFIG SET maxmemory 20mb notify-keyspace-events KEA requirepass other");
      sha = wire.call("SCRIPT", "LOAD", "return 1").text();
      runId = wire.call("INFO").text().split("run_id:", -1)[1].substring(0, 40);
      engine.advance(Duration.ofSeconds(30));

      engine.restart();

      assertThatThrownBy(wire::read).isInstanceOf(UncheckedIOException.class);
    }
    try (Wire wire = SocketWire.connect(port)) {
      assertThat(wire.call("AUTH", "two words")).hasToString("+OK");
      assertThat(wire.run("TTL k")).isEqualTo(":70");
      assertThat(wire.run("EVALSHA " + sha + " 0")).startsWith("-NOSCRIPT");
      assertThat(wire.call("CONFIG", "GET", "maxmemory").get(1).asLong()).isEqualTo(10 << 20);
      assertThat(wire.call("CONFIG", "GET", "notify-keyspace-events").get(1).text()).isEmpty();
      assertThat(wire.call("INFO", "all").text())
          .contains("uptime_in_seconds:0")
          .doesNotContain(runId, "cmdstat_set");
    }
  }

  @Test
  void recipesGoOnAfterARestart(Cinnabar cinnabar, TestEngine engine) throws Exception {
    Counters views = Counters.of(cinnabar, "views");
    BlockingQueue<String> done = new LinkedBlockingQueue<>();
    JobQueue<String> mails = JobQueue.of(cinnabar, "mails", String.class);
    mails.work(1, job -> done.add(job.payload()));
    views.add("a", 1);

    engine.restart();

    assertThat(views.add("a", 1)).isEqualTo(2);
    mails.add("hello");
    assertThat(done.poll(60, SECONDS)).isEqualTo("hello");
  }

  @Test
  void subscriptionHearsOfADroppedConnectionAndIsRenewed(Cinnabar cinnabar, TestEngine engine)
      throws InterruptedException {
    BlockingQueue<String> news = new LinkedBlockingQueue<>();
    Kit kit = cinnabar.kit("test", "news");
    kit.subscribe(
        kit.channel("all"),
        new Listener() {
          @Override
          public void onMessage(String channel, byte[] message) {}

          @Override
          public void onLive() {
            news.add("live");
          }

          @Override
          public void onGap() {
            news.add("gap");
          }
        });
    assertThat(news.poll(60, SECONDS)).isEqualTo("live");

    engine.dropConnections();

    assertThat(news.poll(60, SECONDS)).isEqualTo("gap");
    assertThat(news.poll(60, SECONDS)).isEqualTo("live");
  }
}
