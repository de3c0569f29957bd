package dev.cinnabar.engine.memory;

import dev.cinnabar.engine.error.Errors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The hard ceiling on what engines hold: data, unread replies, half-received requests, scripts and
 * snapshot copies. Whoever is about to allocate much asks first, so that a full engine answers with
 * an error and its host lives. Safe for any thread.
 */
public final class HeapBudget {
  private static final double SHARE_OF_HEAP = 0.6;

  /** The one budget that all engines in this JVM share. */
  public static final HeapBudget SHARED =
      new HeapBudget((long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP));

  private final long ceiling;
  private final AtomicLong used = new AtomicLong();

  public HeapBudget(long ceiling) {
    this.ceiling = ceiling;
  }

  public long ceiling() {
    return ceiling;
  }

  public long used() {
    return used.get();
  }

  public boolean fits(long bytes) {
    return bytes <= ceiling - used.get();
  }

  /** Answers the running command with an {@code OOM} error unless that many bytes fit. */
  public void require(long bytes) {
    if (!fits(bytes)) {
      throw Errors.heapTooSmall(bytes);
    }
  }

  /** Counts bytes as held, whether they fit or not. */
  public void charge(long bytes) {
    used.addAndGet(bytes);
  }

  public void release(long bytes) {
    used.addAndGet(-bytes);
  }
}
