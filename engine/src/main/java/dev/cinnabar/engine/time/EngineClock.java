package dev.cinnabar.engine.time;

/**
 * The time as an engine sees it, and the timers that run by it: expiry, timeouts, stream ids and
 * {@code TIME}. Tests use a {@link ManualClock}.
 */
public interface EngineClock {
  /** Milliseconds since the Unix epoch. */
  long millis();

  /** Microseconds since the Unix epoch. */
  long micros();

  /** Runs a task once the clock has reached a time, and never from within this call. */
  Alarm schedule(long atMillis, Runnable task);

  /** How long recurring work may wait for more of its kind, to save wake-ups. */
  default long slackMillis() {
    return 0;
  }

  /** A scheduled task. */
  @FunctionalInterface
  interface Alarm {
    /** Does nothing if the task has started. */
    void cancel();
  }
}
