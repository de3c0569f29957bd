package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Result;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.UnstartedEngine;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** An engine with a directory, a clock that the test moves, and one session. */
final class StoredEngine implements AutoCloseable {
  private static final long BUDGET = 256L << 20;

  final ManualClock clock = new ManualClock(Instant.ofEpochMilli(TestEngine.START_MILLIS));
  final Core core;
  private final Session session;

  private StoredEngine(Disk disk, Path directory, long budget, String... settings) {
    core = UnstartedEngine.core(clock, new HeapBudget(budget));
    core.service(Storage.class).useDisk(disk);
    core.config().apply("dir", directory.toString());
    for (int i = 0; i < settings.length; i += 2) {
      core.config().apply(settings[i], settings[i + 1]);
    }
    try {
      core.start();
    } catch (RuntimeException e) {
      core.close();
      throw e;
    }
    session = session();
  }

  static StoredEngine in(Path directory, String... settings) {
    return new StoredEngine(new LocalDisk(), directory, BUDGET, settings);
  }

  static StoredEngine withBudget(long budget, Path directory, String... settings) {
    return new StoredEngine(new LocalDisk(), directory, budget, settings);
  }

  static StoredEngine on(Disk disk, String... settings) {
    return new StoredEngine(disk, Path.of("/data"), BUDGET, settings);
  }

  Session session() {
    return UnstartedEngine.session(core);
  }

  Result call(Object... command) {
    return session.call(command);
  }

  /** The reply as text, "nil", or the error. */
  String run(String line) {
    try {
      Result result = call(Wire.words(line));
      return result.isNull() ? "nil" : result.toString();
    } catch (CommandException e) {
      return e.getMessage();
    }
  }

  String info(String field) {
    return call("INFO", "persistence").asString().split(field + ":", -1)[1].split("\r", -1)[0];
  }

  /** Waits for a field of {@code INFO}, while the engine's time passes. */
  void awaitInfo(String field, String value) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              clock.advance(Duration.ofMillis(500));
              return info(field).equals(value);
            });
  }

  void rewrite() {
    call("BGREWRITEAOF");
    awaitInfo("aof_rewrite_in_progress", "0");
    assertThat(info("aof_last_bgrewrite_status")).isEqualTo("ok");
  }

  /** Closes an engine whose disk may have failed. */
  void abandon() {
    try {
      close();
    } catch (StorageException e) {
      assertThat(e).hasMessageStartingWith("Cannot save");
    }
  }

  @Override
  public void close() {
    core.close();
  }
}
