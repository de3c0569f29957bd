package dev.cinnabar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server is killed with {@code kill -9} while clients write, and started again. */
class CrashTest {
  private static final int WRITERS = 4;
  private static final int BALLAST_KEYS = 100_000;
  private static final List<String> SERVE =
      ChildJvm.command("-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1", Main.class, "serve");

  @TempDir private Path directory;
  private final AtomicLongArray acknowledged = new AtomicLongArray(WRITERS);
  private final AtomicLong transactions = new AtomicLong();
  private final Random random = new Random(1);
  private long increments;

  @ParameterizedTest
  @ValueSource(strings = {"always", "everysec"})
  void noAcknowledgedWriteIsLostAndNoTransactionIsSplit(String policy) throws IOException {
    String[] flags = {"--dir", directory.toString(), "--appendfsync", policy};
    for (String work : List.of("PING", "BGSAVE", "BGREWRITEAOF", "BGREWRITEAOF")) {
      int kills = 0;
      do {
        assertThat(kills++).as("kills that came after %s had ended", work).isLessThan(20);
        killDuring(work, flags);
      } while (!wasCutShort(work));
      if (work.equals("BGSAVE")) {
        killWhileStarting(flags);
      }
    }
    try (ServerProcess server = ServerProcess.start(SERVE, flags);
        Wire wire = server.connect()) {
      assertWhole(wire);
      assertThatThrownBy(() -> Engine.open(directory)).hasMessageContaining("in use");
    }
  }

  private void killDuring(String work, String[] flags) {
    try (ServerProcess server = ServerProcess.start(SERVE, flags);
        Wire wire = server.connect()) {
      if (transactions.get() == 0) {
        wire.call("EVAL", "for i = 1, ARGV[1] do redis.call('SET', i, i) end", 0, BALLAST_KEYS);
      }
      assertWhole(wire);
      killUnderWrites(server, () -> assertThat(wire.call(work).isError()).isFalse());
    }
  }

  /** A snapshot leaves its unfinished file, and a rewrite one increment more than the last did. */
  private boolean wasCutShort(String work) throws IOException {
    long before = increments;
    try (Stream<Path> files = Files.list(directory.resolve("appendonlydir"))) {
      increments = files.filter(file -> file.toString().endsWith(".incr.aof")).count();
    }
    return switch (work) {
      case "BGSAVE" -> Files.exists(directory.resolve("temp-dump.rdb"));
      case "BGREWRITEAOF" -> increments > before;
      default -> true;
    };
  }

  private void killUnderWrites(ServerProcess server, Runnable beforeKill) {
    ExecutorService threads = Executors.newCachedThreadPool();
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, WRITERS)
            .mapToObj(id -> CompletableFuture.runAsync(() -> write(server, id), threads))
            .toList();
    awaitTransactions(50 + random.nextInt(200));
    beforeKill.run();
    awaitTransactions(random.nextInt(20));
    server.process().destroyForcibly();
    writers.forEach(CompletableFuture::join);
    threads.shutdown();
  }

  private void awaitTransactions(int more) {
    long target = transactions.get() + more;
    awaitClosely(() -> transactions.get() >= target);
  }

  private static void awaitClosely(BooleanSupplier condition) {
    await()
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofMinutes(2))
        .until(condition::getAsBoolean);
  }

  /** The lock file is made just before the data is loaded. */
  private void killWhileStarting(String[] flags) throws IOException {
    Path lock = directory.resolve("cinnabar.lock");
    Files.delete(lock);
    List<String> command = new ArrayList<>(SERVE);
    command.addAll(List.of(flags));
    command.addAll(List.of("--bind", "127.0.0.1", "--port", "" + ServerProcess.freePort()));
    Process process = new ProcessBuilder(command).start();
    try {
      awaitClosely(() -> Files.exists(lock));
      LockSupport.parkNanos(random.nextInt(100_000_000));
    } finally {
      process.destroyForcibly().onExit().join();
    }
  }

  private void write(ServerProcess server, int id) {
    try (Wire wire = server.connect()) {
      while (true) {
        wire.send("MULTI");
        wire.send("INCR", "count" + id);
        wire.send("SET", "padding", "p".repeat(transactions.get() % 16 == 0 ? 300_000 : 10));
        wire.send("RPUSH", "list" + id, "x");
        wire.send("EXEC");
        for (int i = 0; i < 4; i++) {
          wire.read();
        }
        acknowledged.set(id, wire.read().get(0).asLong());
        transactions.incrementAndGet();
      }
    } catch (UncheckedIOException killed) {
      server.process().onExit().join();
    }
  }

  private void assertWhole(Wire wire) {
    for (int id = 0; id < WRITERS; id++) {
      long count = wire.call("INCRBY", "count" + id, 0).asLong();
      assertThat(count).isBetween(acknowledged.get(id), acknowledged.get(id) + 1);
      assertThat(wire.call("LLEN", "list" + id).asLong()).isEqualTo(count);
      acknowledged.set(id, count);
    }
    assertThat(wire.call("DBSIZE").asLong()).isGreaterThan(BALLAST_KEYS);
  }
}
