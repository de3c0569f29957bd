package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Result;
import dev.cinnabar.engine.keyspace.Keyspace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailingDiskTest {
  private static final String REFUSED = "MISCONF Errors writing to the AOF file: ";

  private final SimulatedDisk disk = new SimulatedDisk(1);

  @ParameterizedTest
  @ValueSource(strings = {"always", "everysec", "no"})
  void fullDiskRefusesWritesAndHidesTheUnwrittenUntilThereIsRoom(String policy) {
    try (StoredEngine engine = StoredEngine.on(disk, "appendfsync", policy)) {
      engine.run("SET safe 1");
      disk.setFull(true);
      assertNotAnswered(engine, "SET doubtful 1");
      engine.clock.advance(Duration.ofSeconds(5));
      assertOutage(engine, "No space left on device");

      disk.setFull(false);
      engine.awaitInfo("aof_last_write_status", "ok");
      assertThat(engine.run("INCR doubtful")).isEqualTo("2");
      assertThat(engine.info("aof_rewrites")).isEqualTo("0");
    }
    assertAfterPowerLoss("MGET safe doubtful", "[1, 2]");
  }

  @Test
  void failedSyncIsMendedOnlyByRewriting() {
    StoredEngine engine = StoredEngine.on(disk);
    engine.run("SET safe 1");
    disk.setSyncsFail(true);
    assertNotAnswered(engine, "SET doubtful 1");
    engine.awaitInfo("aof_last_bgrewrite_status", "err");
    assertOutage(engine, "Input/output error");

    disk.setSyncsFail(false);
    engine.awaitInfo("aof_last_write_status", "ok");
    assertThat(engine.run("INCR doubtful")).isEqualTo("2");
    assertAfterPowerLoss("MGET safe doubtful", "[1, 2]");
    engine.abandon();
  }

  @Test
  void unwrittenFlushHidesEveryKey() {
    try (StoredEngine engine = StoredEngine.on(disk)) {
      engine.run("SET safe 1");
      disk.setFull(true);
      assertNotAnswered(engine, "FLUSHALL");
      assertThat(engine.run("GET safe")).startsWith(REFUSED);
    }
    assertAfterPowerLoss("GET safe", "1");
  }

  @Test
  void readerWaitsForTheSyncOfWhatItSees() {
    try (StoredEngine engine = StoredEngine.on(disk)) {
      CompletableFuture<Void> gate = disk.holdSyncs(".incr.aof");
      ExecutorService threads = Executors.newCachedThreadPool();
      CompletableFuture<Result> write =
          CompletableFuture.supplyAsync(() -> engine.session().call("SET", "a", 1), threads);
      await().until(() -> lookups(engine, true) == 1);
      CompletableFuture<Result> read =
          CompletableFuture.supplyAsync(() -> engine.session().call("GET", "a"), threads);
      await().until(() -> lookups(engine, false) == 1);
      assertThat(List.of(write, read)).noneMatch(CompletableFuture::isDone);

      gate.complete(null);
      assertThat(read.join().asString()).isEqualTo("1");
      threads.shutdown();
    }
  }

  private static long lookups(StoredEngine engine, boolean writes) {
    AtomicLong count = new AtomicLong();
    Keyspace keyspace = engine.core.keyspace();
    engine.core.lock().run(() -> count.set(writes ? keyspace.changes() : keyspace.hits()));
    return count.get();
  }

  @Test
  void failedRewriteLeavesTheLogWorking() {
    try (StoredEngine engine = StoredEngine.on(disk)) {
      engine.run("SET a 1");
      disk.setFull(true);
      engine.run("BGREWRITEAOF");
      engine.awaitInfo("aof_last_bgrewrite_status", "err");
      disk.setFull(false);
      assertThat(engine.run("INCR a")).isEqualTo("2");
    }
    assertAfterPowerLoss("GET a", "2");
  }

  @Test
  void logThatCannotBeSwitchedOnRefusesWrites() {
    try (StoredEngine engine = StoredEngine.on(disk, "appendonly", "no", "save", "")) {
      engine.run("SET a 1");
      disk.setFull(true);
      engine.run("CONFIG SET appendonly yes");
      engine.awaitInfo("aof_last_write_status", "err");
      assertThat(engine.run("INCR a")).startsWith(REFUSED);
      disk.setFull(false);
      assertThat(engine.run("GET a")).isEqualTo("1");
    }
    assertAfterPowerLoss("GET a", "1");
  }

  @Test
  void failedSnapshotStopsWritesAndShutdownUntilOneSucceeds() {
    try (StoredEngine engine = StoredEngine.on(disk, "appendonly", "no")) {
      engine.run("SET a 1");
      disk.setFull(true);
      assertThat(engine.run("SAVE")).isEqualTo("ERR Cannot save: No space left on device");
      engine.run("BGSAVE");
      engine.awaitInfo("rdb_last_bgsave_status", "err");
      assertThat(engine.run("INCR a")).startsWith("MISCONF Redis is configured to save RDB");
      assertThat(engine.run("GET a")).isEqualTo("1");
      assertThat(engine.run("SHUTDOWN")).startsWith("ERR Errors trying to SHUTDOWN");

      disk.setFull(false);
      engine.awaitInfo("rdb_last_bgsave_status", "ok");
      assertThat(engine.run("INCR a")).isEqualTo("2");
    }
  }

  @Test
  void oneKindOfBackgroundWorkRunsAtATime() {
    try (StoredEngine engine = StoredEngine.on(disk)) {
      CompletableFuture<Void> gate = disk.holdSyncs(".rdb");
      assertThat(engine.run("BGSAVE")).isEqualTo("Background saving started");
      assertThat(engine.info("rdb_bgsave_in_progress")).isEqualTo("1");
      assertThat(engine.run("SAVE")).isEqualTo("ERR Background save already in progress");
      assertThat(engine.run("BGREWRITEAOF")).endsWith("scheduled");
      assertThat(engine.run("SET a 1")).isEqualTo("OK");
      gate.complete(null);
      engine.awaitInfo("aof_rewrites", "1");
      engine.awaitInfo("aof_rewrite_in_progress", "0");
      assertThat(engine.info("rdb_changes_since_last_save")).isEqualTo("1");

      gate = disk.holdSyncs(".rdb");
      assertThat(engine.run("BGREWRITEAOF")).endsWith("started");
      assertThat(engine.run("BGSAVE")).startsWith("ERR Another child process is active");
      assertThat(engine.run("BGSAVE SCHEDULE")).isEqualTo("Background saving scheduled");
      gate.complete(null);
      engine.awaitInfo("rdb_changes_since_last_save", "0");
    }
  }

  private static void assertNotAnswered(StoredEngine engine, String write) {
    assertThatThrownBy(() -> engine.run(write)).hasMessageContaining("may be lost");
  }

  private static void assertOutage(StoredEngine engine, String reason) {
    for (String line : List.of("SET other 1", "GET doubtful", "KEYS *", "DBSIZE", "PING")) {
      assertThat(engine.run(line)).as(line).isEqualTo(REFUSED + reason);
    }
    assertThatThrownBy(() -> engine.call("EVAL", "return redis.call('GET', 'doubtful')", 0))
        .hasMessageStartingWith(REFUSED);
    assertThat(engine.run("GET safe")).isEqualTo("1");
    assertThat(engine.info("aof_last_write_status")).isEqualTo("err");
  }

  private void assertAfterPowerLoss(String line, String expected) {
    try (StoredEngine restarted = StoredEngine.on(disk.afterPowerLoss())) {
      assertThat(restarted.run(line)).isEqualTo(expected);
    }
  }
}
