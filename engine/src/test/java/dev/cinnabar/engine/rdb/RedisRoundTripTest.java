package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Inventory;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisRoundTripTest {
  /** Redis 7.0 has no deadlines on fields, and does not know when a consumer was active. */
  private static final int VERSION = Twins.REDIS_IS_CURRENT ? 12 : 10;

  private static final String[] UNKNOWN_TO_REDIS =
      Twins.REDIS_IS_CURRENT ? new String[0] : new String[] {"active-time"};

  @RegisterExtension final TestEngine engine = new TestEngine();
  @TempDir Path directory;

  private ServerProcess startRedis(String compression) {
    return ServerProcess.redis(
        "--dir",
        directory.toString(),
        "--sanitize-dump-payload",
        "yes",
        "--list-compress-depth",
        "1",
        "--rdbcompression",
        compression);
  }

  private static void fill(Wire wire) {
    Sample.fill(wire, VERSION);
    Sample.fillHuge(wire);
  }

  private void assertSameData(Wire redis, String... leftOut) {
    Map<String, String> theirs = Inventory.of(redis, leftOut);
    Map<String, String> ours = Inventory.of(engine, leftOut);
    assertThat(ours.keySet()).hasSizeGreaterThan(50).isEqualTo(theirs.keySet());
    assertThat(ours.keySet()).filteredOn(key -> !ours.get(key).equals(theirs.get(key))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"yes", "no"})
  void redisLoadsOurSnapshot(String compression) throws IOException {
    engine.call("CONFIG", "SET", "rdbcompression", compression);
    fill(engine.connect());
    byte[] file = Rdbs.save(engine);
    assertThat(Bytes.text(file, 9)).isEqualTo("REDIS00" + VERSION);
    assertThat(Bytes.text(file).contains("abc".repeat(100))).isEqualTo(compression.equals("no"));
    Files.write(directory.resolve("dump.rdb"), file);
    try (ServerProcess server = startRedis(compression);
        Wire redis = server.connect()) {
      assertSameData(redis, UNKNOWN_TO_REDIS);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yes", "no"})
  void weLoadRedisSnapshot(String compression) throws IOException {
    try (ServerProcess server = startRedis(compression);
        Wire redis = server.connect()) {
      fill(redis);
      redis.call("SAVE");
      Path file = directory.resolve("dump.rdb");
      try (InputStream in = Files.newInputStream(file)) {
        assertThat(Rdbs.load(engine, in)).isEqualTo(Files.size(file));
      }
      assertSameData(redis, UNKNOWN_TO_REDIS);
    }
  }

  @Test
  void redisRestoresOurDumps() {
    try (ServerProcess server = startRedis("yes");
        Wire redis = server.connect();
        Wire ours = engine.connect()) {
      fill(ours);
      copy(ours, redis);
      assertSameData(redis, "active-time"); // A stream's payload has version 10.
    }
  }

  @Test
  void weRestoreRedisDumps() {
    try (ServerProcess server = startRedis("yes");
        Wire redis = server.connect();
        Wire ours = engine.connect()) {
      fill(redis);
      copy(redis, ours);
      assertSameData(redis, UNKNOWN_TO_REDIS);
    }
  }

  @Test
  void ourOwnDumpsLoseNothing() {
    try (TestEngine other = new TestEngine()) {
      Sample.fill(engine.connect(), 12);
      copy(engine.connect(), other.connect());
      assertThat(Inventory.of(other)).isEqualTo(Inventory.of(engine));
    }
  }

  private static void copy(Wire from, Wire to) {
    assertThat(to.call("FUNCTION", "RESTORE", from.call("FUNCTION", "DUMP").text()))
        .hasToString("+OK");
    for (int db : new int[] {3, 0}) {
      from.call("SELECT", db);
      to.call("SELECT", db);
      for (String key : from.call("KEYS", "*").texts()) {
        long deadline = Math.max(0, from.call("PEXPIRETIME", key).asLong());
        assertThat(to.call("RESTORE", key, deadline, from.call("DUMP", key).text(), "ABSTTL"))
            .as(key)
            .hasToString("+OK");
      }
    }
  }
}
