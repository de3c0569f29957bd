package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Result;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLongArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The power fails at a seeded step of the disk, again and again, while clients write. */
class PowerLossTest {
  private static final int WRITERS = 3;
  private static final int ROUNDS = 25;
  private static final String SCRIPT =
      "redis.call('SET', KEYS[3], ARGV[1]) redis.call('RPUSH', KEYS[2], 'x')"
          + " return redis.call('INCR', KEYS[1])";

  private final AtomicLongArray seen = new AtomicLongArray(WRITERS);

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void noAnsweredWriteIsLostAndNoUnitIsSplit(long seed) {
    Random random = new Random(seed);
    SimulatedDisk disk = new SimulatedDisk(seed);
    for (int round = 0; round < ROUNDS; round++) {
      disk.losePowerAfter(random.nextInt(round % 3 == 0 ? 16 : 200));
      live(disk, random);
      disk = disk.afterPowerLoss();
    }
    try (StoredEngine engine = StoredEngine.on(disk)) {
      assertWhole(engine);
    }
    assertThat(seen.get(0)).isPositive();
  }

  @Test
  void turningSnapshotIntoLogSurvivesPowerLossAtEveryStep() {
    for (int step = 0; step < 100; step++) {
      SimulatedDisk disk = new SimulatedDisk(step);
      try (StoredEngine engine = StoredEngine.on(disk, "appendonly", "no")) {
        engine.run("SET a 1");
      }
      disk.losePowerAfter(step % 25);
      StoredEngine converting = startUnlessPowerFails(disk);
      if (converting != null) {
        converting.abandon();
      }
      try (StoredEngine engine = StoredEngine.on(disk.afterPowerLoss())) {
        assertThat(engine.run("GET a")).isEqualTo("1");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"everysec", "no"})
  void waitAofMakesWritesDurableUnderAnyPolicy(String policy) {
    for (int seed = 0; seed < 8; seed++) {
      SimulatedDisk disk = new SimulatedDisk(seed);
      StoredEngine engine = StoredEngine.on(disk, "appendfsync", policy);
      engine.run("SET a 1");
      assertThat(engine.run("WAITAOF 1 0 0")).isEqualTo("[1, 0]");
      SimulatedDisk found = disk.afterPowerLoss();
      engine.abandon();
      try (StoredEngine restarted = StoredEngine.on(found)) {
        assertThat(restarted.run("GET a")).isEqualTo("1");
      }
    }
  }

  private static StoredEngine startUnlessPowerFails(SimulatedDisk disk) {
    try {
      return StoredEngine.on(disk, "auto-aof-rewrite-min-size", "20kb");
    } catch (StorageException e) {
      assertThat(e).hasMessageContaining("No power");
      return null;
    }
  }

  private void live(SimulatedDisk disk, Random random) {
    StoredEngine engine = startUnlessPowerFails(disk);
    if (engine != null) {
      assertWhole(engine);
      ExecutorService threads = Executors.newCachedThreadPool();
      List<CompletableFuture<Void>> writers = new ArrayList<>();
      for (int id = 0; id < WRITERS; id++) {
        int writer = id;
        Random own = new Random(random.nextLong());
        writers.add(CompletableFuture.runAsync(() -> write(engine, writer, own), threads));
      }
      writers.forEach(CompletableFuture::join);
      threads.shutdown();
      engine.abandon();
    }
  }

  private void write(StoredEngine engine, int id, Random random) {
    try (Session session = engine.session()) {
      while (true) {
        step(session, id, random);
      }
    } catch (CommandException e) {
      assertThat(e).hasMessageContaining("MISCONF");
    } catch (IllegalStateException e) {
      assertThat(e).hasMessageContaining("could not be written");
    }
  }

  private void step(Session session, int id, Random random) {
    String padding = "p".repeat(random.nextInt(20) == 0 ? 70_000 : random.nextInt(300));
    int choice = random.nextInt(20);
    if (choice == 0) {
      startInBackground(session, random.nextBoolean() ? "BGSAVE" : "BGREWRITEAOF");
    } else if (choice < 5) {
      int other = random.nextInt(WRITERS);
      saw(other, session.call("LLEN", "list" + other));
    } else if (choice < 12) {
      saw(id, session.call("EVAL", SCRIPT, 3, "count" + id, "list" + id, "pad", padding));
    } else {
      session.call("MULTI");
      session.call("INCR", "count" + id);
      session.call("SET", "pad", padding);
      session.call("RPUSH", "list" + id, "x");
      saw(id, session.call("EXEC").asList().get(0));
    }
  }

  private static void startInBackground(Session session, String command) {
    try {
      session.call(command);
    } catch (CommandException busy) {
      assertThat(busy.getMessage()).containsAnyOf("in progress", "is active");
    }
  }

  private void saw(int id, Result count) {
    seen.accumulateAndGet(id, count.asLong(), Math::max);
  }

  private void assertWhole(StoredEngine engine) {
    for (int id = 0; id < WRITERS; id++) {
      Result length = engine.call("LLEN", "list" + id);
      assertThat(length.asLong()).isGreaterThanOrEqualTo(seen.get(id));
      assertThat(engine.run("GET count" + id).replace("nil", "0")).isEqualTo(length.asString());
      saw(id, length);
    }
  }
}
