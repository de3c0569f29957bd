package dev.cinnabar.writebehind;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.kit.Kit;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Flushes at intervals until it is closed, whatever the writer or the store throws. */
public final class Flusher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Flusher.class);
  private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

  /** Those of one recipe, which close with the Cinnabar. */
  private static final class Running implements AutoCloseable {
    final Set<Flusher> flushers = ConcurrentHashMap.newKeySet();

    @Override
    public void close() {
      flushers.forEach(Flusher::close);
    }
  }

  private final Kit kit;
  private final Duration interval;
  private final Flush flush;
  private final Running running;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile EngineClock.Alarm next = () -> {};
  private volatile long nextWarning;

  private Flusher(Kit kit, Duration interval, Flush flush) {
    this.kit = kit;
    this.interval = interval;
    this.flush = flush;
    running = kit.shared(Running.class, Running::new);
  }

  static Flusher start(Kit kit, Duration interval, Flush flush) {
    Flusher flusher = new Flusher(kit, interval, flush);
    flusher.running.flushers.add(flusher);
    flusher.flushLater();
    return flusher;
  }

  private void flushLater() {
    next = kit.time().schedule(interval, this::flushAndRepeat);
  }

  private void flushAndRepeat() {
    if (!closed.get()) {
      flushOrWarn();
      flushLater();
    }
  }

  private void flushOrWarn() {
    try {
      flush.run();
    } catch (RuntimeException | Error e) {
      if (closed.get() || kit.time().nanos() >= nextWarning) {
        nextWarning = kit.time().nanosAfter(BETWEEN_WARNINGS);
        LOG.warn("A flush of {} failed. What it did not write is kept", kit.name(), e);
      }
    }
  }

  /**
   * Flushes one last time, and waits for that at most the Cinnabar's timeout. What is not written
   * stays in the store for the next flusher.
   */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    next.cancel();
    CountDownLatch done = new CountDownLatch(1);
    // On another thread, since a writer that hangs must not keep the caller.
    kit.time()
        .execute(
            () -> {
              flushOrWarn();
              done.countDown();
            });
    try {
      if (!done.await(kit.timeout().toNanos(), NANOSECONDS)) {
        LOG.warn("The last flush of {} is still running after {}", kit.name(), kit.timeout());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      running.flushers.remove(this);
    }
  }
}
