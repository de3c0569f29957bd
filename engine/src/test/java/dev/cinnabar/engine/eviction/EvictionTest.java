package dev.cinnabar.engine.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Wire;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvictionTest {
  private static final String VALUE = "x".repeat(200);

  @RegisterExtension final TestEngine engine = new TestEngine();
  private final Keyspace keyspace = engine.engine().core().keyspace();

  @ParameterizedTest
  @ValueSource(strings = {"allkeys-lru", "allkeys-lfu", "allkeys-random", "volatile-ttl"})
  void limitHoldsAcrossDatabasesAndTheJournalFollows(String policy) {
    Replica replica = new Replica(engine.engine());
    engine.run("CONFIG SET maxmemory 100000 maxmemory-policy " + policy);
    for (int i = 0; i < 3000; i++) {
      engine.call("SELECT", i / 1000);
      assertThat(engine.call("SETEX", i, 1000 + i, VALUE)).hasToString("+OK");
    }
    long left = engine.call("DBSIZE").asLong();
    assertThat(keyspace.memory()).isBetween(90_000L, 100_000L);
    assertThat(keyspace.databases().get(0).size()).isLessThan(20);
    try (TestEngine copy = new TestEngine()) {
      replica.replayInto(copy.engine());
      assertThat(copy.run("INFO keyspace")).contains("db2:keys=" + left + ",");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-lfu", "volatile-ttl"})
  void valuableKeysStay(String policy) {
    engine.run("CONFIG SET maxmemory-policy " + policy);
    IntStream.range(0, 2000).forEach(i -> engine.call("SETEX", i, i < 500 ? 9000 : 900, VALUE));
    engine.advance(5000);
    IntStream.range(0, 500).forEach(i -> engine.call("GET", i));
    engine.call("CONFIG", "SET", "maxmemory", keyspace.memory() / 2);
    engine.advance(0);
    assertThat(engine.call("DBSIZE").asLong()).isBetween(800L, 1000L);
    assertThat(IntStream.range(0, 500).filter(i -> engine.call("EXISTS", i).asLong() == 1).count())
        .isGreaterThan(490);
  }

  @ParameterizedTest
  @ValueSource(strings = {"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl"})
  void fewKeysWithDeadlinesAreFoundAndNoOtherGoes(String policy) {
    IntStream.range(0, 20_000).forEach(i -> engine.call("SET", i, 1));
    engine.run("SETEX soon 100 x");
    engine.run("SET latest x PXAT " + Long.MAX_VALUE);
    engine.run("CONFIG SET maxmemory 1 maxmemory-policy " + policy);
    assertThat(engine.run("SET more 1")).startsWith("-OOM");
    assertThat(engine.run("DBSIZE")).isEqualTo(":20000");
    assertThat(engine.run("INFO stats")).contains("evicted_keys:2\r");
  }

  @Test
  void loweredLimitIsReachedInSlicesWhileWritesGoOn() {
    IntStream.range(0, 5000).forEach(i -> engine.call("SET", i, VALUE));
    engine.run("CONFIG SET maxmemory 10000 maxmemory-policy allkeys-lru");
    assertThat(engine.run("SET more 1")).isEqualTo("+OK");
    assertThat(engine.run("DBSIZE")).isEqualTo(":4001");
    engine.advance(0);
    assertThat(keyspace.memory()).isLessThanOrEqualTo(10_000);
  }

  @Test
  void largeWritesCannotOutrunEviction() {
    IntStream.range(0, 30_000).forEach(i -> engine.call("SET", i, 1));
    long limit = keyspace.memory();
    engine.run("CONFIG SET maxmemory-policy allkeys-lru maxmemory " + limit);
    engine.advance(2000);
    IntStream.range(0, 10).forEach(i -> engine.run("SETRANGE large" + i + " 60000 x"));
    engine.run("PING");
    assertThat(keyspace.memory()).isLessThan(limit * 107 / 100);
  }

  @Test
  void nothingGoesDuringAPauseAndSubscribersHearAfterIt() {
    try (Wire subscriber = engine.connect()) {
      subscriber.run("SUBSCRIBE __keyevent@0__:evicted");
      engine.run("SET a 1");
      engine.run("CLIENT PAUSE 1000 WRITE");
      engine.run("CONFIG SET maxmemory 1 maxmemory-policy allkeys-lru notify-keyspace-events Ee");
      engine.advance(500);
      assertThat(engine.run("GET a")).isEqualTo("\"1\"");
      engine.advance(700);
      assertThat(subscriber.read().get(2).text()).isEqualTo("a");
    }
  }

  @Test
  void frequencyRisesEverMoreSlowlyAndDecays() {
    engine.run("CONFIG SET maxmemory-policy allkeys-lfu");
    engine.run("SET a 1");
    assertThat(engine.run("OBJECT FREQ a")).isEqualTo(":5");
    IntStream.range(0, 1000).forEach(i -> engine.run("GET a"));
    long count = engine.call("OBJECT", "FREQ", "a").asLong();
    assertThat(count).isBetween(14L, 25L);
    engine.advance(3 * 60_000);
    assertThat(engine.call("OBJECT", "FREQ", "a").asLong()).isEqualTo(count - 3);
    engine.run("CONFIG SET lfu-decay-time 0 lfu-log-factor 0");
    assertThat(engine.call("OBJECT", "FREQ", "a").asLong()).isEqualTo(count);
    IntStream.range(0, 300).forEach(i -> engine.run("GET a"));
    assertThat(engine.run("OBJECT FREQ a")).isEqualTo(":255");
  }

  @Test
  void clientThatHoldsMostIsDroppedUnlessExempt() {
    try (Wire exempt = engine.connect();
        Wire greedy = engine.connect()) {
      exempt.run("CLIENT NO-EVICT ON");
      for (Wire client : new Wire[] {exempt, greedy}) {
        client.run("MULTI");
        client.call("SET", "a", VALUE.repeat(100));
      }
      engine.run("CONFIG SET maxmemory-clients 10kb");
      engine.advance(100);
      assertThat(engine.run("INFO")).contains("evicted_clients:1\r", "connected_clients:2\r");
      assertThat(exempt.run("EXEC")).isEqualTo("[+OK]");
    }
  }
}
