package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.time.EngineClock;

/**
 * Times commands with one reading each: the end of one is the start of the next. The same readings
 * tell when the keyspace's time of day has become stale in a long batch.
 */
public final class Stopwatch {
  private static final long STALE_NANOS = 250_000;

  private final EngineClock clock;
  private final Keyspace keyspace;
  private long last;
  private long timeSetAt;

  Stopwatch(EngineClock clock, Keyspace keyspace) {
    this.clock = clock;
    this.keyspace = keyspace;
  }

  /** Takes a reading in nanoseconds. The time before it counts for no later command. */
  public long read() {
    last = System.nanoTime();
    return last;
  }

  public long last() {
    return last;
  }

  void start() {
    timeSetAt = read();
    keyspace.setNow(clock.millis());
  }

  void keepTime() {
    if (last - timeSetAt > STALE_NANOS) {
      start();
    }
  }
}
