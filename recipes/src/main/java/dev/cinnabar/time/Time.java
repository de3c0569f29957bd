package dev.cinnabar.time;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.engine.time.SystemClock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Local time, timers and timed waits for recipes. With an injected clock they all follow it:
 * advancing a {@link ManualClock} runs due tasks in order on the advancing thread, and ends timed
 * waits. What clients must agree on is taken from the server's clock instead, inside a step.
 */
public final class Time {
  private static final Logger LOG = LoggerFactory.getLogger(Time.class);

  /** Far enough to be for ever, and near enough that sums of times do not overflow. */
  private static final Duration LONGEST = Duration.ofDays(100 * 365);

  private final @Nullable EngineClock clock;
  private final Scheduler scheduler;
  private final long origin;

  /** Follows a clock, or the machine's if that is null. */
  public Time(@Nullable EngineClock clock, Scheduler scheduler) {
    this.clock = clock instanceof SystemClock ? null : clock;
    this.scheduler = scheduler;
    origin = this.clock == null ? System.nanoTime() : this.clock.micros();
  }

  /** Nanoseconds since this Cinnabar was opened. They never go back. */
  public long nanos() {
    return clock == null ? System.nanoTime() - origin : (clock.micros() - origin) * 1000;
  }

  /** What {@link #nanos} will be after a delay. Any duration is safe from overflow. */
  public long nanosAfter(Duration delay) {
    return nanos() + bounded(delay);
  }

  /** The time left until {@link #nanos} reaches a value. It is negative after that. */
  public Duration until(long nanos) {
    return Duration.ofNanos(nanos - nanos());
  }

  /** The local calendar's time, which may jump, and may differ from the server's. */
  public Instant now() {
    return clock == null ? Instant.now() : Instant.EPOCH.plus(clock.micros(), ChronoUnit.MICROS);
  }

  /** {@link #now} in whole ms since 1970, which is cheaper to ask for. */
  public long nowMillis() {
    return clock == null ? System.currentTimeMillis() : clock.millis();
  }

  /**
   * Runs a task after a delay, unless this Cinnabar closes first. The task may call the store. What
   * it throws is logged.
   */
  public EngineClock.Alarm schedule(Duration delay, Runnable task) {
    return alarm(delay, clock == null ? () -> execute(task) : task);
  }

  /**
   * Like {@link #schedule}, for a task that never blocks. It is on time even while every other task
   * waits for the store, so it suits a lease's deadline.
   */
  public EngineClock.Alarm alarm(Duration delay, Runnable task) {
    long nanos = bounded(delay);
    if (clock == null) {
      return scheduler.schedule(nanos, () -> run(task));
    }
    return clock.schedule(clock.millis() + (nanos + 999_999) / 1_000_000, () -> run(task));
  }

  /** Runs a task now on another thread, whatever the clock. At most 64 run at once. */
  public void execute(Runnable task) {
    scheduler.execute(() -> run(task));
  }

  /** Whether this Cinnabar's tasks have been stopped, so that a call in flight may fail by that. */
  public boolean isStopped() {
    return scheduler.isClosed();
  }

  private void run(Runnable task) {
    try {
      if (!scheduler.isClosed()) {
        task.run();
      }
    } catch (RuntimeException | Error e) {
      if (!scheduler.isClosed()) {
        LOG.error("A recipe's background task failed", e);
      }
    }
  }

  /** Throws {@link IllegalStateException} if this Cinnabar closes meanwhile. */
  public void sleep(Duration duration) throws InterruptedException {
    signal().await(duration);
  }

  /**
   * Waits until a future is done, in any way.
   *
   * @return false if the time ran out
   * @throws IllegalStateException if this Cinnabar closes meanwhile
   */
  public boolean await(CompletableFuture<?> future, Duration limit) throws InterruptedException {
    if (!future.isDone()) {
      Signal done = signal();
      var unused = future.whenComplete((value, failure) -> done.raise());
      done.await(limit);
    }
    return future.isDone();
  }

  /**
   * What a recipe throws in place of an {@link InterruptedException}. Sets the thread's flag again.
   */
  public static CancellationException cancelled(String awaited) {
    Thread.currentThread().interrupt();
    return new CancellationException("Interrupted while waiting for " + awaited);
  }

  public Signal signal() {
    return new Signal(this);
  }

  /**
   * Parks the caller until a condition holds, which whoever makes it true must follow by unpark.
   */
  boolean park(BooleanSupplier condition, long deadline) throws InterruptedException {
    Thread caller = Thread.currentThread();
    EngineClock.Alarm alarm =
        clock == null
            ? () -> {}
            : clock.schedule(millisAt(deadline), () -> LockSupport.unpark(caller));
    scheduler.wakeOnClose(caller);
    try {
      while (!condition.getAsBoolean()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (scheduler.isClosed()) {
          throw Backend.closed();
        }
        long left = deadline - nanos();
        if (left <= 0) {
          return false;
        }
        LockSupport.parkNanos(this, left);
      }
      return true;
    } finally {
      scheduler.forget(caller);
      alarm.cancel();
    }
  }

  private long millisAt(long nanos) {
    return Math.floorDiv(origin + (nanos + 999) / 1000 + 999, 1000);
  }

  private static long bounded(Duration duration) {
    return duration.isNegative()
        ? 0
        : (duration.compareTo(LONGEST) > 0 ? LONGEST : duration).toNanos();
  }
}
