package dev.cinnabar.time;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.engine.time.EngineClock;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;

/** The threads behind {@link Time}, which start when they are first needed. Not for recipes. */
public final class Scheduler {
  private static final int WORKERS = 64;

  private final Set<Thread> made = ConcurrentHashMap.newKeySet();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, this::newThread, new ThreadPoolExecutor.DiscardPolicy());
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          WORKERS,
          WORKERS,
          10,
          SECONDS,
          new LinkedBlockingQueue<>(),
          this::newThread,
          new ThreadPoolExecutor.DiscardPolicy());
  private final Set<Thread> parked = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public Scheduler() {
    timer.setRemoveOnCancelPolicy(true);
    workers.allowCoreThreadTimeOut(true);
  }

  /** Runs a short task after a delay in real time. */
  public EngineClock.Alarm schedule(long nanos, Runnable task) {
    Future<?> future = timer.schedule(task, nanos, NANOSECONDS);
    return () -> future.cancel(false);
  }

  void execute(Runnable task) {
    workers.execute(task);
  }

  void wakeOnClose(Thread thread) {
    parked.add(thread);
  }

  void forget(Thread thread) {
    parked.remove(thread);
  }

  boolean isClosed() {
    return closed;
  }

  /** Ends timed waits, drops waiting tasks and interrupts running ones. */
  public void stop() {
    closed = true;
    parked.forEach(LockSupport::unpark);
    timer.shutdownNow();
    workers.shutdownNow();
  }

  /** A thread for long work, which {@link #join} waits for too. */
  public Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "cinnabar-task");
    thread.setDaemon(true);
    made.removeIf(old -> old.getState() == Thread.State.TERMINATED);
    made.add(thread);
    return thread;
  }

  /** Waits for the threads to end, but not for ever: a user's code may be holding one. */
  public void join(Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    boolean interrupted = Thread.interrupted();
    for (Thread thread : made) {
      try {
        if (!thread.equals(Thread.currentThread())) {
          NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
