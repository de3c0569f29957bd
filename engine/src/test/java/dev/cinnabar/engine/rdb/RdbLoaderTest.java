package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.Inventory;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RdbLoaderTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  /** Each server was run at another time, and Redis 6 did not count a stream's history. */
  @ParameterizedTest
  @CsvSource({
    "redis-6.2, 9, seen-time active-time entries-read entries-added max-deleted-entry-id",
    "valkey-8.0, 11, seen-time active-time",
    "redis-7.4, 12, seen-time active-time"
  })
  void loadsWhatOtherServersWrote(String name, int version, String unknown) throws IOException {
    byte[] file = Rdbs.fixture(name);
    assertThat(Bytes.text(file, 9)).isEqualTo("REDIS%04d", version);
    assertThat(Rdbs.load(engine, file)).isEqualTo(file.length);
    try (TestEngine expected = new TestEngine()) {
      Sample.fill(expected.connect(), version);
      String[] leftOut = unknown.split(" ", -1);
      assertThat(Inventory.of(engine, leftOut)).isEqualTo(Inventory.of(expected, leftOut));
    }
  }

  @Test
  void loadsWhatClusterNodeWrote() throws IOException {
    Rdbs.load(engine, Rdbs.fixture("redis-7.4-cluster"));
    assertThat(engine.run("MGET a b")).isEqualTo("[\"1\", \"2\"]");
  }

  @Test
  void loadsFileFromBeforeChecksumsAndMilliseconds() throws IOException {
    Rdbs.load(engine, Rdbs.bytes("'REDIS0002 fe00 fd00000070 00 01 'k 01 'v ff"));
    assertThat(engine.call("EXPIRETIME", "k").asLong()).isEqualTo(0x70000000);
  }

  @Test
  void givesTheLengthOfPreambleThatComesInDribbles() throws IOException {
    Sample.fill(engine.connect(), 12);
    Map<String, String> before = Inventory.of(engine);
    byte[] file = Rdbs.save(engine);
    engine.run("SET later 1");
    InputStream dribbling =
        new ByteArrayInputStream(Arrays.copyOf(file, file.length + 100)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, 7));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };
    assertThat(Rdbs.load(engine, dribbling)).isEqualTo(file.length);
    assertThat(Inventory.of(engine)).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsWhatHasExpiredOnlyForLog(boolean log) throws IOException {
    engine.run("SET gone 1 PX 10");
    engine.run("SET later 1 PX 30");
    engine.run("HSET partly a 1 b 2");
    engine.run("HPEXPIRE partly 10 FIELDS 1 a");
    engine.run("COPY partly wholly");
    engine.run("HDEL wholly b");
    try (TestEngine other = new TestEngine()) {
      other.advance(20);
      Core core = other.engine().core();
      core.lock().run(() -> core.keyspace().setLoading(log));
      Rdbs.load(other, Rdbs.save(engine));
      assertThat(other.call("DBSIZE").asLong()).isEqualTo(log ? 4 : 2);
      assertThat(other.call("HLEN", "partly").asLong()).isEqualTo(log ? 2 : 1);
      core.lock().run(() -> core.keyspace().setLoading(false));
      other.advance(1000);
      assertThat(other.run("DBSIZE")).as("the rest expires unasked").isEqualTo(":1");
    }
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      delimiter = '|',
      textBlock =
          """
          'REDIS0013 ff | 5 | RDB version 13 is unknown
          'VALKEY080 ff | 5 | RDB version VALKEY080 is unknown
          '*2$6SELECT | 0 | not an RDB
          'REDIS0010 00 01 'k 05 'v | 14 | ends too early
          'REDIS0010 ff 0100000000000000 | 18 | checksum is wrong
          'REDIS0010 07 01 'k 81 45e25238df912c03 | 21 | module type 'ReJSON-RL'
          'REDIS0010 f7 81 45e25238df912c03 | 19 | module type 'ReJSON-RL'
          'REDIS0010 40 | 10 | unknown value type 64
          'REDIS0010 fe10 00 01 'k 01 'v | 16 | database 16
          'REDIS0004 00 01 'k 01 'v 00 01 'k 01 'w ff | 19 | a key twice
          'REDIS0004 00 01 'k 01 'v f5 03 'bad ff | 20 | library does not load
          """)
  void refusesByNameAndChangesNothing(String file, long offset, String problem) {
    engine.run("SET kept 1");
    engine.call("FUNCTION", "LOAD", Sample.library("kept", "f"));
    Map<String, String> before = Inventory.of(engine);
    assertThatThrownBy(() -> Rdbs.load(engine, Rdbs.bytes(file)))
        .hasMessageContaining(problem)
        .isInstanceOfSatisfying(RdbException.class, e -> assertThat(e.offset()).isEqualTo(offset));
    assertThat(Inventory.of(engine)).isEqualTo(before);
  }

  /** So many that they wait in queues before they go into their table. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hugeSortedSetLoadsUnlessItsLastMemberRepeats(boolean repeats) throws IOException {
    int count = 300_000;
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(Rdbs.bytes("'REDIS0004 05 01 'z"));
    RdbOutput out = new RdbOutput(file, 4096, false);
    out.number(count);
    for (int i = 0; i < count; i++) {
      out.string(Longs.format(repeats && i == count - 1 ? i - 1 : i));
      out.littleEndian(Double.doubleToRawLongBits(i), Double.BYTES);
    }
    out.oneByte(Markers.END);
    out.finish(false);
    if (repeats) {
      assertThatThrownBy(() -> Rdbs.load(engine, file.toByteArray())).hasMessageEndingWith("twice");
    } else {
      Rdbs.load(engine, file.toByteArray());
      assertThat(engine.call("ZRANK", "z", count - 1).asLong()).isEqualTo(count - 1);
    }
  }

  @Test
  void checksumCanBeLeftOutAndIgnored() throws IOException {
    try (TestEngine careless = new TestEngine(builder -> builder.set("rdbchecksum", "no"))) {
      careless.run("SET k v");
      byte[] file = Rdbs.save(careless);
      assertThat(Bytes.getLong(file, file.length - Long.BYTES)).isZero();
      Rdbs.load(engine, file);
      assertThat(engine.run("GET k")).isEqualTo("\"v\"");
      file[file.length - 1] = 1;
      assertThat(Rdbs.load(careless, file)).isEqualTo(file.length);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET key:# value",
        "HSET key:# a 1 b 2",
        "SETRANGE k #00 x",
        "RPUSH k element-number-#-of-a-long-list",
        "SADD k member:#",
        "HSET k field:# value",
        "ZADD k # member:#",
        "XADD k * field value-number-#-of-a-long-stream"
      })
  void dataBeyondTheBudgetIsRefusedAndMeasured(String command) throws IOException {
    for (int i = 1; i <= 20_000; i++) {
      engine.run(command.replace("#", Integer.toString(i)));
    }
    byte[] file = Rdbs.save(engine);
    Rdbs.load(engine, file);
    long memory = Rdbs.locked(engine, engine.engine().core().keyspace()::memory);
    assertThat(RdbLoader.heapNeeded(new ByteArrayInputStream(file)))
        .isBetween(memory * 3 / 4, memory * 3 / 2);
    HeapBudget budget = new HeapBudget(memory / 2);
    try (TestEngine small = new TestEngine(builder -> builder.budget(budget))) {
      long before = budget.used();
      assertThatThrownBy(() -> Rdbs.load(small, file)).hasMessageStartingWith("OOM");
      assertThat(budget.used()).isEqualTo(before);
      assertThat(small.run("DBSIZE")).isEqualTo(":0");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis-6.2", "valkey-8.0", "redis-7.4"})
  void measuresEveryEncoding(String name) throws IOException {
    byte[] file = Rdbs.fixture(name);
    Rdbs.load(engine, file);
    long memory = Rdbs.locked(engine, engine.engine().core().keyspace()::memory);
    assertThat(RdbLoader.heapNeeded(new ByteArrayInputStream(file)))
        .isBetween(memory * 3 / 4, memory * 3 / 2);
  }
}
