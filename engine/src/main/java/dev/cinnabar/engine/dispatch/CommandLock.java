package dev.cinnabar.engine.dispatch;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.cinnabar.engine.time.Threads;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.LoggerFactory;

/**
 * The one lock that makes commands serial. Work runs on the thread that brings it.
 *
 * <p>A network thread serves many clients, so it must not get stuck in or behind a long script.
 * What it cannot start promptly it leaves in a queue, which a worker with a large stack empties. A
 * script that has run too long empties the same queue itself, and so clients get {@code -BUSY} and
 * can send {@code SCRIPT KILL}.
 */
public final class CommandLock {
  private static final long PATIENCE_MICROS = 500;
  private static final long WORKER_STACK_BYTES = 64L << 20;
  private static final int JOBS_PER_HOLD = 64;

  private final Core core;

  /** Fair, or a timer with slice after slice of work would take it back before a client woke. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Queue<Runnable> deferred = new ConcurrentLinkedQueue<>();
  private final Threads threads = new Threads("cinnabar-worker", WORKER_STACK_BYTES);
  private final Thread worker = threads.newThread(this::work);
  private final AtomicBoolean workerStarted = new AtomicBoolean();
  private volatile boolean workerHasLock;
  private volatile boolean closed;
  private boolean servingDeferred;

  CommandLock(Core core) {
    this.core = core;
  }

  /** Waits for the lock and runs a job. Never call it on a network thread. */
  public void run(Runnable job) {
    lock.lock();
    hold(job);
  }

  /** Runs a job now if the lock can be had promptly, and otherwise later on another thread. */
  public void offer(Runnable job) {
    if (!lock.isHeldByCurrentThread() && (lock.tryLock() || (!workerHasLock && waitBriefly()))) {
      hold(job);
    } else {
      defer(job);
    }
  }

  private boolean waitBriefly() {
    try {
      return lock.tryLock(PATIENCE_MICROS, MICROSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Has the worker run a job. */
  public void defer(Runnable job) {
    deferred.add(job);
    if (closed) {
      // The worker may be gone. What is left is only to tell clients so, which is quick.
      run(this::runSomeDeferred);
      return;
    }
    if (!workerStarted.get() && workerStarted.compareAndSet(false, true)) {
      worker.start();
    }
    if (!lock.isHeldByCurrentThread()) {
      LockSupport.unpark(worker);
    }
  }

  /** Whether a job that has the lock may start a long command: it holds up no network thread. */
  public boolean mayRunLong() {
    return servingDeferred || Thread.currentThread().equals(worker);
  }

  /** Lets a script that has run too long answer the clients that wait behind it. */
  public void serveDeferred() {
    servingDeferred = true;
    for (int jobs = deferred.size(); jobs > 0; jobs--) {
      runNextDeferred();
    }
    servingDeferred = false;
    core.clients().flush();
  }

  private void hold(Runnable job) {
    boolean outermost = lock.getHoldCount() == 1;
    try {
      if (outermost) {
        core.begin();
      }
      job.run();
    } finally {
      try {
        if (outermost) {
          core.end();
        }
      } finally {
        lock.unlock();
        // Woken any earlier, the worker would only go back to sleep on the lock.
        if (outermost && !deferred.isEmpty()) {
          LockSupport.unpark(worker);
        }
      }
    }
  }

  private void work() {
    while (!closed || !deferred.isEmpty()) {
      if (deferred.isEmpty()) {
        LockSupport.park(this);
      } else {
        run(this::runSomeDeferred);
      }
    }
  }

  private void runSomeDeferred() {
    workerHasLock = true;
    for (int jobs = 0; jobs < JOBS_PER_HOLD && !deferred.isEmpty(); jobs++) {
      runNextDeferred();
      core.dispatcher().settle();
    }
    workerHasLock = false;
  }

  private void runNextDeferred() {
    Runnable job = deferred.poll();
    try {
      if (job != null) {
        job.run();
      }
    } catch (RuntimeException | Error e) {
      LoggerFactory.getLogger(CommandLock.class).error("A client's commands failed", e);
    }
  }

  void close() {
    closed = true;
    LockSupport.unpark(worker);
    threads.join();
  }
}
