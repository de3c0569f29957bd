package dev.cinnabar.time;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Wakes one waiting thread. A raise that comes before the wait is kept, so no wake-up is lost, and
 * several raises count as one.
 */
public final class Signal {
  private final Time time;
  private final AtomicBoolean raised = new AtomicBoolean();
  private final Queue<Thread> waiters = new ConcurrentLinkedQueue<>();

  Signal(Time time) {
    this.time = time;
  }

  /** Never blocks, so a listener or an alarm may call it. */
  public void raise() {
    raised.set(true);
    waiters.forEach(LockSupport::unpark);
  }

  /**
   * Waits for a raise, and takes it.
   *
   * @return false if the time ran out
   * @throws IllegalStateException if the Cinnabar closes meanwhile
   */
  public boolean await(Duration limit) throws InterruptedException {
    return awaitUntil(time.nanosAfter(limit));
  }

  /** Like {@link #await}, until {@link Time#nanos} reaches a deadline. */
  public boolean awaitUntil(long deadline) throws InterruptedException {
    waiters.add(Thread.currentThread());
    try {
      return time.park(() -> raised.compareAndSet(true, false), deadline);
    } finally {
      waiters.remove(Thread.currentThread());
    }
  }
}
