package dev.cinnabar.kit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One listener's hold on a channel. It outlives cuts of the connection. */
public final class Subscription implements AutoCloseable {
  static final long NOT_LIVE = 0;

  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);

  private final Listener listener;
  private final Consumer<Subscription> leave;
  private final Duration timeout;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final AtomicInteger followers = new AtomicInteger();
  private volatile CountDownLatch live = new CountDownLatch(1);

  /** The number of the connection on which the listener last heard that it is live. */
  private volatile long spell = NOT_LIVE;

  Subscription(Listener listener, Consumer<Subscription> leave, Duration timeout) {
    this.listener = listener;
    this.leave = leave;
    this.timeout = timeout;
  }

  /** Whether a message published now would arrive, as far as is known. */
  public boolean isLive() {
    return spell != NOT_LIVE && !closed.get();
  }

  /**
   * Waits until it is live, or returns false after the Cinnabar's timeout, in real time. An
   * interrupt ends the wait with a {@link java.util.concurrent.CancellationException}, and stays
   * set.
   */
  public boolean awaitLive() {
    try {
      return live.await(timeout.toNanos(), NANOSECONDS) && !closed.get();
    } catch (InterruptedException e) {
      throw Time.cancelled("a subscription");
    }
  }

  /**
   * Tells the listener what has changed. If another thread is doing so, this is left to it: waiting
   * could deadlock, as a subscriber may hold a lock that its listener takes.
   */
  void follow(LongSupplier channelSpell) {
    if (followers.getAndIncrement() == 0) {
      do {
        changeTo(channelSpell.getAsLong());
      } while (followers.decrementAndGet() > 0);
    }
  }

  private void changeTo(long next) {
    if (spell != next && spell != NOT_LIVE) {
      spell = NOT_LIVE;
      live = new CountDownLatch(1);
      tell(listener::onGap);
    }
    if (spell != next) {
      spell = next;
      tell(listener::onLive);
      live.countDown();
    }
  }

  void deliver(String channel, byte[] message) {
    tell(() -> listener.onMessage(channel, message));
  }

  private void tell(Runnable news) {
    try {
      if (!closed.get()) {
        news.run();
      }
    } catch (RuntimeException | Error e) {
      LOG.error("A listener failed", e);
    }
  }

  /** Does not wait. A call of the listener that has begun may still finish. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      leave.accept(this);
    }
  }
}
