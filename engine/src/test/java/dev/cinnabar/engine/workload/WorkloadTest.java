package dev.cinnabar.engine.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.rdb.Snapshot;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.Inventory;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random commands in rounds, each on an engine that was loaded from what the round before stored.
 * The system properties {@code commands} and {@code seed} choose how many and which.
 */
class WorkloadTest {
  private static final int COMMANDS = Integer.getInteger("commands", 18_000);
  private static final int ROUND = Math.min(100_000, COMMANDS / 3);
  private static final int PIPELINE = 500;
  private static final String DUMP = "dump.rdb";

  /** Redis 7.0 makes a consumer only once it gets something. */
  private static final String[] LEFT_OUT =
      Twins.REDIS_IS_CURRENT ? new String[0] : new String[] {"consumers"};

  private final long seed = Long.getLong("seed", 1);
  private final Workload workload = new Workload(seed);
  private final ServerProcess redis = ServerProcess.redis();
  @TempDir private Path directory;
  @TempDir private Path elsewhere;
  private Engine engine;
  private long sent;

  @AfterEach
  void stop() {
    redis.close();
    engine.close();
  }

  @Test
  void randomCommandsAnswerAsRedisDoesAndSurviveRestarts() throws IOException {
    engine = open(directory);
    try (Comparison comparison = new Comparison(engine, redis, 2)) {
      comparison.run(List.of(Request.of("FUNCTION", "LOAD", Workload.LIBRARY)));
    }
    for (int round = 0; sent < COMMANDS; round++) {
      workload.setGrowing(round % 5 < 3);
      try (Comparison comparison = new Comparison(engine, redis, 2 + round % 2)) {
        comparison.run(Workload.AFTER_RESTART);
        runDuringSnapshots(comparison, dataOf(redis.connect()));
        if (round % 3 == 1) {
          assertThat(ask("BGREWRITEAOF")).startsWith("+");
        }
        runHalfARound(comparison);
      }
      Map<String, String> data = dataOf(redis.connect());
      assertHolds(engine, data, "after the commands");
      restartFromLog();
      assertHolds(engine, data, "after a restart from the log");
      if (round % 3 == 2) {
        restartFromSnapshot();
        assertHolds(engine, data, "after a restart from a snapshot");
      }
      System.out.printf("%,d commands, %,d keys, %s%n", sent, data.size() - 1, largeSizes());
    }
  }

  /** A real save races with the commands, and one more snapshot is held for all of them. */
  private void runDuringSnapshots(Comparison comparison, Map<String, String> before)
      throws IOException {
    awaitBackgroundJobs();
    Core core = engine.core();
    Snapshot held =
        CompletableFuture.supplyAsync(() -> Snapshot.take(core), core.lock()::run).join();
    assertThat(ask("BGSAVE")).startsWith("+");
    runHalfARound(comparison);
    try (OutputStream file = Files.newOutputStream(elsewhere.resolve(DUMP))) {
      held.writeTo(file, false);
    }
    core.lock().run(held::release);
    assertLoadsElsewhere(before, "in a snapshot that was held");
    awaitBackgroundJobs();
    Files.move(directory.resolve(DUMP), elsewhere.resolve(DUMP));
    assertLoadsElsewhere(before, "in the file of BGSAVE");
  }

  private void runHalfARound(Comparison comparison) {
    for (long end = sent + ROUND / 2; sent < end; ) {
      List<Request> requests = workload.next(PIPELINE);
      comparison.run(requests);
      sent += requests.size();
    }
  }

  private void restartFromLog() {
    awaitBackgroundJobs();
    engine.close();
    assertThat(directory.resolve(DUMP)).doesNotExist();
    engine = open(directory);
  }

  private void restartFromSnapshot() throws IOException {
    assertThat(ask("SAVE")).isEqualTo("+OK");
    engine.close();
    ServerProcess.deleteTree(directory.resolve("appendonlydir"));
    engine = open(directory);
    Files.delete(directory.resolve(DUMP));
  }

  private void assertLoadsElsewhere(Map<String, String> data, String where) throws IOException {
    try (Engine loaded =
        Engine.builder().directory(elsewhere).set("appendonly", "no").set("save", "").start()) {
      assertHolds(loaded, data, where);
    }
    Files.delete(elsewhere.resolve(DUMP));
  }

  private Engine open(Path path) {
    return Engine.builder()
        .directory(path)
        .seed(seed + sent)
        .set("appendfsync", "no")
        .set("auto-aof-rewrite-percentage", "0")
        .start();
  }

  private void assertHolds(Engine holder, Map<String, String> expected, String where) {
    Soundness.check(holder.core());
    Map<String, String> actual = dataOf(new EngineWire(holder));
    assertThat(actual.keySet()).as("The keys %s", where).isEqualTo(expected.keySet());
    expected.forEach(
        (key, theirs) -> {
          String ours = actual.get(key);
          if (!ours.equals(theirs)) {
            int from = Math.max(0, Arrays.mismatch(ours.toCharArray(), theirs.toCharArray()) - 200);
            throw new AssertionError(
                "%s differs %s, at %,d commands%nRedis:  %.400s%nEngine: %.400s"
                    .formatted(key, where, sent, theirs.substring(from), ours.substring(from)));
          }
        });
  }

  private static Map<String, String> dataOf(Wire connection) {
    try (connection) {
      return Inventory.of(connection, Request::withoutTimes, LEFT_OUT);
    }
  }

  private void awaitBackgroundJobs() {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(2))
        .until(() -> !ask("INFO persistence").contains("in_progress:1"));
  }

  private List<String> largeSizes() {
    return List.of("HLEN H0", "LLEN L0", "SCARD S0", "ZCARD Z0", "XLEN X0").stream()
        .map(query -> query + ask(query))
        .toList();
  }

  private String ask(String line) {
    try (Wire wire = new EngineWire(engine)) {
      return wire.run(line);
    }
  }
}
