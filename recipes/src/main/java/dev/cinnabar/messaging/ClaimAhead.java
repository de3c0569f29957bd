package dev.cinnabar.messaging;

import java.time.Duration;

/**
 * How many jobs or events a worker takes beyond its free threads: as many as they will start within
 * a few milliseconds. Quick handlers thus share round trips, while slow ones leave every job in the
 * store for other workers, cancellation and higher priorities.
 */
final class ClaimAhead {
  /** How long what was claimed ahead waits for a thread, before other workers may have it. */
  static final Duration LONGEST_WAIT = Duration.ofMillis(100);

  private static final int MOST = 256;
  private static final long HORIZON = Duration.ofMillis(5).toNanos();
  private static final long UNKNOWN = 10 * HORIZON;
  private static final int SMOOTHING = 32;

  private final int threads;

  /** In real time. Threads may overwrite each other's samples, which an estimate can bear. */
  private volatile long usualNanos = UNKNOWN;

  ClaimAhead(int threads) {
    this.threads = threads;
  }

  void record(long nanos) {
    long usual = usualNanos;
    usualNanos = usual + (Math.min(nanos, UNKNOWN) - usual) / SMOOTHING;
  }

  /** The estimate proved wrong. */
  void reset() {
    usualNanos = UNKNOWN;
  }

  int count() {
    return (int) Math.min(MOST, threads * (HORIZON / Math.max(1, usualNanos)));
  }
}
