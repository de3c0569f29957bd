package dev.cinnabar.engine.eviction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaxMemoryTest {
  private static final String FULL = "-OOM command not allowed when used memory > 'maxmemory'.";
  private static final String KILOBYTE = "x".repeat(1000);

  private final HeapBudget budget = new HeapBudget(8 << 20);
  @RegisterExtension final TestEngine engine = new TestEngine(options -> options.budget(budget));
  private final Keyspace keyspace = engine.engine().core().keyspace();

  @Test
  void refusesWhatRedisRefuses() {
    try (Twins twins = new Twins(2)) {
      twins.run("SET a 1\nSET b 1\nRPUSH list x y");
      twins.configure("maxmemory", 1);
      twins.run(
          """
          SET c 1
          GET a
          LPOP list
          EXPIRE a 100
          SORT list
          MULTI
          SET c 1
          EXEC
          """);
      twins.same("EVAL", "return redis.pcall('set', 'c', 1)", 0);
      twins.same("EVAL", "redis.call('del', 'b') return redis.call('set', 'c', 1)", 0);
      twins.same("EVAL", "#!lua flags=allow-oom\nreturn redis.call('set', 'd', 1)", 0);
      twins.same("EVAL", "#!lua flags=no-writes\nreturn redis.call('get', 'd')", 0);
      // Redis 7.0 refuses to queue any command, and words the refusal of a script differently.
      if (Twins.REDIS_IS_CURRENT) {
        twins.run("MULTI\nGET a\nDEL a\nEXEC");
        twins.same("EVAL", "#!lua\nreturn 1", 0);
      }
    }
  }

  @Test
  void settingsAreCheckedAsInRedis() {
    try (Twins twins = new Twins(2)) {
      twins.run(
          """
          CONFIG SET maxmemory-policy oldest
          CONFIG SET maxmemory much
          CONFIG SET maxmemory-clients 101%
          CONFIG SET maxmemory-clients x
          CONFIG SET maxmemory-eviction-tenacity 101
          CONFIG SET lfu-log-factor -1
          CONFIG GET maxmemory-samples
          CONFIG GET lfu-decay-time
          """);
      twins.configure("maxmemory-clients", "10%");
      twins.run("CONFIG GET maxmemory-clients");
    }
  }

  @Test
  void zeroMeansTheSafeShareAndTooMuchIsRefused() {
    engine.run("CONFIG SET maxmemory 1mb");
    assertThat(engine.run("INFO memory")).contains("maxmemory_human:1.00M", "policy:noeviction");
    engine.run("CONFIG SET maxmemory 0");
    assertThat(engine.run("CONFIG SET maxmemory 7mb")).contains("at most 6291456 bytes", "-Xmx");
    assertThat(engine.run("CONFIG GET maxmemory")).contains("" + budget.defaultDataLimit());
    assertThatThrownBy(() -> Engine.builder().set("maxmemory", "9000gb").start())
        .hasMessageContainingAll("maxmemory", "-Xmx");
  }

  @Test
  void transactionIsRefusedAtExecOrRunsWhole() {
    try (Wire other = engine.connect()) {
      engine.run("SET a 1");
      engine.run("MULTI");
      engine.run("SET b 1");
      other.run("CONFIG SET maxmemory 1");
      assertThat(engine.run("EXEC")).startsWith("-EXECABORT").endsWith(FULL.substring(1));
    }
    engine.run("CONFIG SET maxmemory 2000 maxmemory-policy allkeys-random");
    engine.run("MULTI");
    IntStream.range(0, 10).forEach(i -> engine.call("SET", i, KILOBYTE));
    engine.run("DBSIZE");
    assertThat(engine.run("EXEC")).doesNotContain("OOM").endsWith(":11]");
    assertThat(engine.call("DBSIZE").asLong()).isLessThan(3);
  }

  @Test
  void scriptPassesMaxMemoryButNotTheCeiling() {
    String script = "for i = 1, 1e6 do redis.call('setrange', i, 20000, 'x') end";
    assertThat(engine.call("EVAL", script, 0).toString()).startsWith("-OOM");
    assertThat(keyspace.memory()).isBetween(budget.largestDataLimit(), budget.ceiling() * 9 / 10);
    assertThat(engine.run("RENAME 2 longer")).startsWith("-OOM");
    assertThat(engine.run("STRLEN 1")).isEqualTo(":20001");
    assertThat(engine.run("FLUSHALL")).isEqualTo("+OK");
    assertThat(engine.run("SET a 1")).isEqualTo("+OK");
  }

  @Test
  void enginesShareTheDefaultLimit() {
    try (TestEngine other = new TestEngine(options -> options.budget(budget))) {
      fill(other);
      assertThat(fill(engine)).isLessThan(20);
      other.run("FLUSHALL");
      assertThat(engine.run("SET a 1")).isEqualTo("+OK");
      fill(other);
    }
    assertThat(fill(engine)).isGreaterThan(3000);
  }

  @Test
  void snapshotOfAFullEngineRefusesNoOverwriteByDefault() {
    engine.run("CONFIG SET maxmemory-policy allkeys-lru");
    IntStream.range(0, 4000).forEach(i -> engine.call("SET", i, KILOBYTE));
    engine.engine().core().lock().run(keyspace::snapshot);
    for (int i = 0; i < 12_000; i++) {
      assertThat(engine.call("SET", i, KILOBYTE)).hasToString("+OK");
    }
    assertThat(keyspace.snapshotBytes()).isGreaterThan(budget.defaultDataLimit() * 9 / 10);
    engine.engine().core().lock().run(keyspace::releaseSnapshot);
    assertThat(budget.used()).isLessThan(budget.defaultDataLimit() + 65536);
  }

  @Test
  void copyThatASnapshotNeedsMustFit() {
    engine.run("CONFIG SET maxmemory 6mb");
    engine.run("SETRANGE large 4999999 x");
    engine.engine().core().lock().run(keyspace::snapshot);
    assertThat(engine.run("SETRANGE large 0 y")).startsWith("-OOM");
    assertThat(engine.run("LPUSH large y")).startsWith("-WRONGTYPE");
    assertThat(engine.run("SET small y")).isEqualTo("+OK");
    engine.engine().core().lock().run(keyspace::releaseSnapshot);
    assertThat(engine.run("SETRANGE large 0 y")).isEqualTo(":5000000");
  }

  @Test
  void renameThatASnapshotLeavesNoRoomForKeepsItsTarget() {
    engine.run("CONFIG SET maxmemory 6mb");
    engine.run("SETRANGE large 4999999 x");
    engine.run("SET target precious");
    engine.engine().core().lock().run(keyspace::snapshot);
    assertThat(engine.run("RENAME large target")).startsWith("-OOM");
    assertThat(engine.call("GET", "target").text()).isEqualTo("precious");
  }

  @Test
  void groupReadThatASnapshotLeavesNoRoomForDeliversNothing() {
    engine.run("CONFIG SET maxmemory 6mb");
    IntStream.range(0, 4500).forEach(i -> engine.call("XADD", "large", "*", "f", KILOBYTE));
    engine.run("XADD small 1-1 f v");
    engine.run("XGROUP CREATE small g 0");
    engine.run("XGROUP CREATE large g $");
    engine.engine().core().lock().run(keyspace::snapshot);
    String read = "XREADGROUP GROUP g c NOACK STREAMS ";
    assertThat(engine.run(read + "small large > >")).startsWith("-OOM");
    assertThat(engine.run(read + "small >")).contains("1-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"WATCH", "BLPOP"})
  void keysThatAClientHoldsAreCounted(String command) {
    try (Wire client = engine.connect()) {
      client.send(withKeys(command, 10_000));
      assertThat(budget.used()).isGreaterThan(2 << 20);
      assertThat(engine.call(withKeys(command, 30_000)).toString()).startsWith("-OOM");
      engine.run("UNWATCH");
    }
    assertThat(budget.used()).isLessThan(65536);
  }

  @Test
  void namesOfClientsAreCounted() {
    String label = KILOBYTE.repeat(3000);
    try (Wire client = engine.connect()) {
      client.call("CLIENT", "SETINFO", "LIB-NAME", label);
      client.call("RESET");
      client.call("CLIENT", "SETNAME", label);
      assertThat(engine.call("HELLO", 2, "SETNAME", label).toString()).startsWith("-OOM");
    }
    assertThat(budget.used()).isLessThan(65536);
  }

  private static Object[] withKeys(String command, int count) {
    Stream<Object> keys = IntStream.rangeClosed(0, count).mapToObj(i -> count - i);
    return Stream.concat(Stream.of(command), keys).toArray();
  }

  private static int fill(TestEngine target) {
    for (int count = 0; ; count++) {
      Resp reply = target.call("SET", count, KILOBYTE);
      if (reply.isError()) {
        assertThat(reply).hasToString(FULL);
        return count;
      }
    }
  }
}
