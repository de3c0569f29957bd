package dev.cinnabar.engine.time;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A clock that stands still until it is advanced. Several engines may share one. */
public final class ManualClock implements EngineClock {
  private record Timer(long at, long order, Runnable task) {}

  private final TreeSet<Timer> timers =
      new TreeSet<>(Comparator.comparingLong(Timer::at).thenComparingLong(Timer::order));
  private long scheduled;
  private volatile long now;

  public ManualClock(Instant start) {
    now = start.toEpochMilli();
  }

  /**
   * Moves time forward by whole milliseconds. Each timer that falls due runs on the caller's
   * thread, in order, with the clock showing its time.
   */
  public void advance(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("A clock cannot go back, but was given " + duration);
    }
    long target = Math.addExact(now, duration.toMillis());
    for (Timer timer = stepToward(target); timer != null; timer = stepToward(target)) {
      timer.task().run();
    }
  }

  private synchronized @Nullable Timer stepToward(long target) {
    Timer due = !timers.isEmpty() && timers.first().at() <= target ? timers.pollFirst() : null;
    now = Math.max(now, due == null ? target : due.at());
    return due;
  }

  @Override
  public long millis() {
    return now;
  }

  @Override
  public long micros() {
    return now * 1000;
  }

  @Override
  public synchronized Alarm schedule(long atMillis, Runnable task) {
    Timer timer = new Timer(atMillis, scheduled++, task);
    timers.add(timer);
    return () -> cancel(timer);
  }

  private synchronized void cancel(Timer timer) {
    timers.remove(timer);
  }
}
