package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.time.EngineClock;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The runs of one kind of background work, saving or rewriting, and how the last one went. */
final class Job {
  private static final long NONE = -1;

  private final EngineClock clock;
  private @Nullable AtomicBoolean running;
  private long startedAt;
  private long lastSeconds = NONE;
  private long failedAt;
  private int failuresInARow;
  private long runs;

  /** It has been asked for, and starts when no other background work runs. */
  boolean scheduled;

  Job(EngineClock clock) {
    this.clock = clock;
  }

  /** Gives what tells any thread that this run has been cancelled. */
  BooleanSupplier begin() {
    running = new AtomicBoolean();
    scheduled = false;
    startedAt = clock.millis();
    runs++;
    return running::get;
  }

  /** The run winds down by itself, and its outcome must be ignored. */
  void cancel() {
    if (running != null) {
      running.set(true);
      running = null;
    }
    scheduled = false;
  }

  void end(boolean succeeded) {
    lastSeconds = currentSeconds();
    running = null;
    failuresInARow = succeeded ? 0 : failuresInARow + 1;
    failedAt = clock.millis();
  }

  void forgetFailures() {
    failuresInARow = 0;
  }

  boolean isRunning() {
    return running != null;
  }

  int failuresInARow() {
    return failuresInARow;
  }

  /** When to try again unasked. The pause after a failure doubles up to about a minute. */
  long retryAt() {
    return failuresInARow == 0 ? 0 : failedAt + (1000L << Math.min(6, failuresInARow - 1));
  }

  String status() {
    return failuresInARow == 0 ? "ok" : "err";
  }

  long currentSeconds() {
    return isRunning() ? (clock.millis() - startedAt) / 1000 : NONE;
  }

  long lastSeconds() {
    return lastSeconds;
  }

  long runs() {
    return runs;
  }

  void resetRuns() {
    runs = 0;
  }
}
