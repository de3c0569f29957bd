package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.support.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest {
  private static final String[] MEMORY_ONLY = {"appendonly", "no", "save", ""};

  @TempDir private Path directory;

  @Test
  void openedEngineKeepsItsDataInFilesOfItsOwnerAndLeavesNoThread() throws IOException {
    Path data = directory.resolve("my données");
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Engine engine = Engine.open(data)) {
      Thread.currentThread().interrupt();
      engine.session().call("SET", "a", 1);
      engine.session().call("SAVE");
      assertThat(Thread.interrupted()).isTrue();
      assertThatThrownBy(() -> Engine.open(data)).hasMessageContaining("in use by another engine");
      engine.session().call("INCR", "a");
    }
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().startsWith("cinnabar"))
        .isSubsetOf(before);
    try (Engine engine = Engine.open(data);
        Stream<Path> files = Files.walk(data)) {
      assertThat(engine.session().call("GET", "a").asLong()).isEqualTo(2);
      for (Path file : files.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .endsWith("------");
      }
    }
  }

  @Test
  void engineWithoutDirectorySaysThatItCannotSave() {
    try (TestEngine engine = new TestEngine()) {
      for (String line :
          List.of("SAVE", "BGSAVE", "BGREWRITEAOF", "SHUTDOWN SAVE", "CONFIG SET appendonly yes")) {
        assertThat(engine.run(line)).contains("memory only");
      }
      assertThat(engine.run("WAITAOF 0 0 0")).isEqualTo("[:0, :0]");
    }
    assertThatThrownBy(() -> Engine.builder().set("appendonly", "yes").start())
        .hasMessageContaining("set 'dir'");
  }

  @Test
  void memoryOnlyEngineCreatesNothingUntilItSaves() {
    Path data = directory.resolve("data");
    try (StoredEngine engine = StoredEngine.in(data, MEMORY_ONLY)) {
      engine.run("SET a 1");
      assertThat(data).doesNotExist();
      engine.run("SAVE");
      engine.run("SET a 2");
    }
    assertThat(afterRestart(data, "GET a", MEMORY_ONLY)).isEqualTo("1");
  }

  @Test
  void savePointsAreTheDefaultOnlyWhileTheLogIsOff() {
    try (StoredEngine engine = StoredEngine.in(directory)) {
      assertThat(engine.run("CONFIG GET save appendfsync"))
          .isEqualTo("[appendfsync, always, save, ]");
      engine.run("CONFIG SET appendonly no");
      assertThat(engine.run("CONFIG GET save")).isEqualTo("[save, 3600 1 300 100 60 10000]");
      assertThat(engine.run("CONFIG SET dir elsewhere")).endsWith("can't set protected config");
      assertThat(engine.run("CONFIG SET dbfilename x")).endsWith("can't set protected config");
      assertThat(engine.run("CONFIG SET save 1")).endsWith("Invalid save parameters");
    }
  }

  @Test
  void savePointNeedsItsTimeAndItsChanges() {
    try (StoredEngine engine = StoredEngine.in(directory, "save", "10 2", "save", "900 1")) {
      long started = engine.call("LASTSAVE").asLong();
      engine.run("SET a 1");
      engine.clock.advance(Duration.ofSeconds(20));
      assertThat(engine.info("rdb_saves")).isEqualTo("0");
      engine.run("SET a 2");
      engine.awaitInfo("rdb_changes_since_last_save", "0");
      assertThat(engine.call("LASTSAVE").asLong()).isGreaterThan(started + 20);
    }
  }

  @Test
  void newestDataIsLoadedWhicheverWayTheLogIsSwitched() {
    assertThat(afterRestart(directory, "INCR a", "appendonly", "no")).isEqualTo("1");
    assertThat(afterRestart(directory, "INCR a")).isEqualTo("2");
    assertThat(afterRestart(directory, "INCR a", "appendonly", "no")).isEqualTo("3");
    assertThat(afterRestart(directory, "INCR a", "appendonly", "no")).isEqualTo("4");
    assertThat(afterRestart(directory, "INCR a", "save", "1 1")).isEqualTo("5");
    assertThat(afterRestart(directory, "INCR a")).isEqualTo("6");
    assertThat(afterRestart(directory, "GET a", MEMORY_ONLY)).isEqualTo("6");
  }

  @Test
  void logCanBeSwitchedAtRunTime() {
    try (StoredEngine engine = StoredEngine.in(directory, "save", "")) {
      for (int round = 0; round < 20; round++) {
        engine.run("CONFIG SET appendonly no");
        engine.run("INCR a");
        engine.run("CONFIG SET appendonly yes");
        engine.run("INCR a");
        if (round % 4 == 0) {
          assertThat(engine.run("WAITAOF 1 0 0")).isEqualTo("[1, 0]");
        }
      }
    }
    assertThat(afterRestart(directory, "GET a")).isEqualTo("40");
  }

  @Test
  void grownLogIsRewrittenAndItsOldFilesGo() {
    try (StoredEngine engine = StoredEngine.in(directory, "auto-aof-rewrite-min-size", "100kb")) {
      while (engine.info("aof_rewrites").equals("0")) {
        engine.call("SET", "a", "x".repeat(10_000));
      }
      engine.awaitInfo("aof_rewrite_in_progress", "0");
      assertThat(directory.resolve("appendonlydir").toFile().list())
          .containsExactlyInAnyOrder(
              "appendonly.aof.manifest", "appendonly.aof.1.base.rdb", "appendonly.aof.2.incr.aof");
    }
    assertThat(afterRestart(directory, "STRLEN a")).isEqualTo("10000");
  }

  @Test
  void deadlinesHoldAcrossRestarts() {
    try (StoredEngine engine = StoredEngine.in(directory)) {
      engine.clock.advance(Duration.ofSeconds(30));
      engine.run("SET a 1 EX 100");
    }
    assertThat(afterRestart(directory, "TTL a")).isEqualTo("130");
  }

  @Test
  void snapshotAskedForInTransactionHoldsAllOfIt() {
    try (StoredEngine engine = StoredEngine.in(directory, MEMORY_ONLY)) {
      Stream.of("MULTI", "INCR a", "BGSAVE", "INCR a").forEach(engine::run);
      assertThat(engine.run("EXEC")).isEqualTo("[1, Background saving scheduled, 2]");
      engine.awaitInfo("rdb_changes_since_last_save", "0");
    }
    assertThat(afterRestart(directory, "GET a", MEMORY_ONLY)).isEqualTo("2");
  }

  @Test
  void lastSnapshotHoldsTheFunctions() {
    try (StoredEngine engine = StoredEngine.in(directory, "appendonly", "no")) {
      engine.call("FUNCTION", "LOAD", EveryType.LIBRARY);
    }
    assertThat(afterRestart(directory, "FCALL answer 0", "appendonly", "no")).isEqualTo("42");
  }

  @ParameterizedTest
  @CsvSource({"SHUTDOWN,1", "SHUTDOWN NOSAVE,nil", "SHUTDOWN NOW FORCE SAVE,1"})
  void shutdownSavesAsAskedAndClosesTheEngine(String command, String kept) {
    StoredEngine engine = StoredEngine.in(directory, "appendonly", "no");
    CompletableFuture<Void> stopped = new CompletableFuture<>();
    engine.core.afterStop(() -> stopped.complete(null));
    engine.run("SET a 1");
    assertThat(engine.run("SHUTDOWN ABORT")).isEqualTo("ERR No shutdown in progress.");
    assertThat(engine.run("SHUTDOWN SAVE NOSAVE")).isEqualTo("ERR syntax error");
    engine.run(command);
    stopped.join();
    assertThatThrownBy(() -> engine.run("GET a")).hasMessage("The session is closed");
    assertThat(afterRestart(directory, "GET a")).isEqualTo(kept);
  }

  @Test
  void scriptEndedByShutdownLeavesNoTrace() {
    StoredEngine engine = StoredEngine.in(directory, "busy-reply-threshold", "1", "save", "1 1");
    engine.run("SET a 1");
    String endless = "redis.call('INCR', 'a') redis.call('INCR', 'a') while true do end";
    CompletableFuture<?> script =
        CompletableFuture.runAsync(() -> engine.session().call("EVAL", endless, 0));
    await().until(() -> engine.run("PING").startsWith("BUSY"));
    engine.run("SHUTDOWN NOSAVE");
    assertThatThrownBy(script::join).hasCauseInstanceOf(IllegalStateException.class);
    engine.close();
    assertThat(afterRestart(directory, "GET a")).isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void dataTooLargeForTheHeapIsRefusedWithWhatItNeeds(boolean rewritten) {
    try (StoredEngine engine = StoredEngine.in(directory)) {
      engine.call("EVAL", "for i = 1, 4500 do redis.call('SET', i, ('x'):rep(1000)) end", 0);
      if (rewritten) {
        engine.rewrite();
      }
    }
    String refusal = catchThrowable(() -> StoredEngine.withBudget(1 << 20, directory)).getMessage();
    assertThat(refusal).matches(".* needs about [56] MB of heap.*-Xmx.*");
    long advisedHeap = Long.parseLong(refusal.replaceAll(".*-Xmx|m or more.*", "")) << 20;
    try (StoredEngine engine =
        StoredEngine.withBudget(advisedHeap * 3 / 4 - (16 << 20), directory)) {
      assertThat(engine.run("SET 1 room")).isEqualTo("OK");
    }
    assertThat(afterRestart(directory, "DBSIZE")).isEqualTo("4500");
  }

  @ParameterizedTest
  @ValueSource(strings = {"appendfsync sometimes", "tls-session-caching no"})
  void refusedConfigSetLeavesTheLogUnbroken(String refused) {
    SimulatedDisk disk = new SimulatedDisk(1);
    StoredEngine engine = StoredEngine.on(disk);
    CompletableFuture<Void> rewrites = disk.holdSyncs(".base.rdb");
    assertThat(engine.run("CONFIG SET appendonly no " + refused)).contains("CONFIG SET failed");
    engine.run("SET answered 1");
    SimulatedDisk found = disk.afterPowerLoss();
    rewrites.complete(null);
    engine.abandon();
    try (StoredEngine restarted = StoredEngine.on(found)) {
      assertThat(restarted.run("GET answered")).isEqualTo("1");
    }
  }

  @Test
  void refusedSavePointsDoNotCountAsAChoice() {
    try (StoredEngine engine = StoredEngine.in(directory)) {
      assertThatThrownBy(() -> engine.call("CONFIG", "SET", "save", "1 1", "hz", "many"))
          .hasMessageContaining("CONFIG SET failed");
      engine.run("CONFIG SET appendonly no");
      engine.run("SET a 1");
    }
    assertThat(afterRestart(directory, "GET a")).isEqualTo("1");
  }

  @Test
  void clientUnblockedFromWaitAofIsLeftAloneWhenTheLogComesToWork() throws Exception {
    SimulatedDisk disk = new SimulatedDisk(1);
    try (StoredEngine engine = StoredEngine.on(disk, "appendonly", "no");
        Session waiter = engine.session()) {
      long id = waiter.call("CLIENT", "ID").asLong();
      CompletableFuture<Void> rewrites = disk.holdSyncs(".base.rdb");
      CompletableFuture<String> popped;
      try {
        engine.run("CONFIG SET appendonly yes");
        popped =
            CompletableFuture.supplyAsync(
                () -> {
                  assertThatThrownBy(() -> waiter.call("WAITAOF", 1, 0, 0))
                      .hasMessageStartingWith("UNBLOCKED");
                  return waiter.call("BLMOVE", "jobs", "taken", "LEFT", "LEFT", 0).toString();
                });
        await().until(() -> engine.run("CLIENT UNBLOCK " + id + " ERROR").equals("1"));
        await().until(() -> engine.run("INFO clients").contains("total_blocking_keys:1"));
      } finally {
        rewrites.complete(null);
      }
      engine.awaitInfo("aof_rewrite_in_progress", "0");
      engine.run("RPUSH jobs first");
      assertThat(popped.get()).isEqualTo("first");
    }
  }

  private static String afterRestart(Path data, String line, String... settings) {
    try (StoredEngine engine = StoredEngine.in(data, settings)) {
      return engine.run(line);
    }
  }
}
