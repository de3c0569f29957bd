package dev.cinnabar.messaging;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Decides when a worker next talks to the store: when it is woken, when a handler ends, at the time
 * that the last round asked for, and otherwise once a second in case a wake-up was lost.
 *
 * <p>A clock that stands still while its alarm rings is being advanced by a test. The alarm then
 * returns only when the worker has caught up, so jobs, retries and renewals happen at their own
 * times however far the clock is moved. Idle polls grow apart meanwhile, so a year passes quickly.
 */
final class Pump {
  static final Duration POLL = Duration.ofSeconds(1);

  private static final long NEVER = Long.MAX_VALUE;
  private static final long LONGEST_POLL = Duration.ofDays(365).toNanos();

  /**
   * How long handlers that make no progress may hold up a test's clock: they may be awaiting it.
   */
  private static final long PATIENCE = Duration.ofSeconds(1).toNanos();

  private final Time time;
  private final Lock lock = new ReentrantLock();
  private final Condition woken = lock.newCondition();
  private final Condition rested = lock.newCondition();
  private final AtomicInteger handlers = new AtomicInteger();

  private boolean wanted = true;
  private boolean inRound;
  private boolean failing;
  private boolean ended;
  private long lastProgress;
  private long poll = POLL.toNanos();
  private EngineClock.Alarm alarm = () -> {};
  private volatile long alarmAt = NEVER;

  Pump(Time time) {
    this.time = time;
  }

  /** Asks for a round. Several requests count as one. */
  void wake() {
    locked(
        () -> {
          pollAtTheUsualPace();
          want();
        });
  }

  /** Asks for a round no later than when {@link Time#nanos} reaches a value. */
  void wakeBy(long nanos) {
    if (nanos < alarmAt) {
      locked(() -> setAlarm(nanos));
    }
  }

  /** How many handlers are running or waiting for a thread. */
  int handlers() {
    return handlers.get();
  }

  void handlerQueued() {
    locked(() -> countHandlers(1));
  }

  void handlerEnded() {
    locked(
        () -> {
          countHandlers(-1);
          want();
        });
  }

  /** Waits until a round is wanted, and starts it. Returns false after {@link #end}. */
  boolean beginRound() {
    lock.lock();
    try {
      while (!wanted && !ended) {
        woken.awaitUninterruptibly();
      }
      wanted = false;
      inRound = !ended;
      return inRound;
    } finally {
      lock.unlock();
    }
  }

  void endRound(long nextAt, boolean failed) {
    locked(
        () -> {
          long now = time.nanos();
          inRound = false;
          failing = failed;
          wanted |= nextAt <= now;
          setAlarm(nextAt <= now ? now + poll : Math.min(nextAt, now + poll));
          rested.signalAll();
        });
  }

  void end() {
    locked(
        () -> {
          ended = true;
          alarm.cancel();
          woken.signal();
          rested.signalAll();
        });
  }

  boolean awaitIdle(long nanos) throws InterruptedException {
    lock.lock();
    try {
      want();
      for (long left = nanos; !ended && (wanted || inRound || failing || handlers() > 0); ) {
        if (left <= 0) {
          return false;
        }
        left = rested.awaitNanos(left);
      }
      return true;
    } finally {
      lock.unlock();
    }
  }

  private void want() {
    wanted = true;
    woken.signal();
  }

  private void countHandlers(int change) {
    handlers.addAndGet(change);
    lastProgress = System.nanoTime();
    pollAtTheUsualPace();
  }

  private void pollAtTheUsualPace() {
    if (poll != POLL.toNanos()) {
      poll = POLL.toNanos();
      setAlarm(time.nanos() + poll);
    }
  }

  private void setAlarm(long nanos) {
    if (nanos < alarmAt && !ended) {
      alarm.cancel();
      alarmAt = nanos;
      alarm = time.alarm(time.until(nanos), this::ring);
    }
  }

  private void ring() {
    long now = time.nanos();
    locked(
        () -> {
          alarm.cancel();
          alarmAt = NEVER;
          want();
          holdClockAt(now);
        });
  }

  private void holdClockAt(long now) {
    try {
      while (time.nanos() == now && !ended && isCatchingUp()) {
        rested.awaitNanos(MILLISECONDS.toNanos(1));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (time.nanos() == now) {
      poll = Math.min(2 * poll, LONGEST_POLL);
    }
  }

  private boolean isCatchingUp() {
    return wanted || inRound || (handlers() > 0 && System.nanoTime() - lastProgress < PATIENCE);
  }

  private void locked(Runnable change) {
    lock.lock();
    try {
      change.run();
    } finally {
      lock.unlock();
    }
  }
}
