package dev.cinnabar.kit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One listener's hold on a channel. It outlives cuts of the connection. */
public final class Subscription implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);

  private final Listener listener;
  private final Consumer<Subscription> leave;
  private final Duration timeout;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile CountDownLatch live = new CountDownLatch(1);

  Subscription(Listener listener, Consumer<Subscription> leave, Duration timeout) {
    this.listener = listener;
    this.leave = leave;
    this.timeout = timeout;
  }

  /** Whether a message published now would arrive, as far as is known. */
  public boolean isLive() {
    return live.getCount() == 0 && !closed.get();
  }

  /** Waits until it is live, or returns false after the Cinnabar's timeout, in real time. */
  public boolean awaitLive() throws InterruptedException {
    return live.await(timeout.toNanos(), NANOSECONDS) && !closed.get();
  }

  /** Under this lock, so that the listener hears of changes in their order. */
  synchronized void follow(BooleanSupplier channelIsLive) {
    boolean isLive = channelIsLive.getAsBoolean();
    if (isLive && live.getCount() > 0) {
      tell(listener::onLive);
      live.countDown();
    } else if (!isLive && live.getCount() == 0) {
      live = new CountDownLatch(1);
      tell(listener::onGap);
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
