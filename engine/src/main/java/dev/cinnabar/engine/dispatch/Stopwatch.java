package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.SystemClock;

/**
 * Times commands with at most one reading each: the end of one is the start of the next. The same
 * readings tell when the keyspace's time of day has become stale, which spares reading that too.
 */
public final class Stopwatch {
  private final EngineClock clock;
  private final Keyspace keyspace;
  private long last;

  /** Whether a command has run since the last reading. */
  private boolean outdated;

  /** The reading at which the keyspace's millisecond is over. */
  private long staleAt = System.nanoTime();

  Stopwatch(EngineClock clock, Keyspace keyspace) {
    this.clock = clock;
    this.keyspace = keyspace;
  }

  /** Takes a reading in nanoseconds. The time before it counts for no later command. */
  public long read() {
    last = System.nanoTime();
    outdated = false;
    return last;
  }

  /**
   * The reading from which a command is timed. For one that is not to be, it may lie a few brief
   * commands back.
   */
  long begin(boolean timed, boolean inScript) {
    if (timed && (outdated || inScript)) {
      read();
    }
    outdated = !timed;
    return last;
  }

  public long last() {
    return last;
  }

  /** The lock has just been taken. Only the machine's clock is sure to keep pace with readings. */
  void start() {
    if (read() - staleAt >= 0 || !(clock instanceof SystemClock)) {
      setTime();
    }
  }

  void keepTime() {
    if (last - staleAt >= 0) {
      setTime();
    }
  }

  private void setTime() {
    long micros = clock.micros();
    keyspace.setNow(Math.floorDiv(micros, 1000));
    staleAt = last + (1000 - Math.floorMod(micros, 1000)) * 1000L;
  }
}
