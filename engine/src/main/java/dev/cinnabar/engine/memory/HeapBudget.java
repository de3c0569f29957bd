package dev.cinnabar.engine.memory;

import dev.cinnabar.engine.error.Errors;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The hard ceiling on what engines hold: data, unread replies, half-received requests, scripts and
 * snapshot copies. Whoever is about to allocate much asks first, so that a full engine answers with
 * an error and its host lives. Safe for any thread.
 *
 * <p>Data gets a part of it. By default that is just under half, so that a snapshot can keep all of
 * it while all of it is overwritten, with room left for requests and replies.
 */
public final class HeapBudget {
  private static final double SHARE_OF_HEAP = 0.75;

  /** What outgrows a fixed old generation makes every collection a full one. */
  private static final double SHARE_OF_OLD_GENERATION = 0.95;

  /** For what an idle JVM holds. */
  private static final long BASE_BYTES = 16 << 20;

  private static final long SMALL_BYTES = 2048;

  private static final double DEFAULT_DATA_SHARE = 0.45;

  /** The rest holds the keyspace's tables, which even deletions copy during a snapshot. */
  private static final double LARGEST_DATA_SHARE = 0.75;

  /** The one budget that all engines in this JVM share. */
  public static final HeapBudget SHARED =
      new HeapBudget(Math.max(usableHeap() - BASE_BYTES, usableHeap() / 3));

  private final long ceiling;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong data = new AtomicLong();

  public HeapBudget(long ceiling) {
    this.ceiling = ceiling;
  }

  public long ceiling() {
    return ceiling;
  }

  private static long usableHeap() {
    double usable = Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().endsWith(" Gen") && pool.getUsage().getMax() > 0) {
        usable = Math.min(usable, pool.getUsage().getMax() * SHARE_OF_OLD_GENERATION);
      }
    }
    return (long) usable;
  }

  /** What the keys and values of all engines may take, unless one of them asks for more. */
  public long defaultDataLimit() {
    return (long) (ceiling * DEFAULT_DATA_SHARE);
  }

  /** The most that an engine may ask for. */
  public long largestDataLimit() {
    return (long) (ceiling * LARGEST_DATA_SHARE);
  }

  /**
   * Whether nothing may be added to the data, even by those who may pass {@code maxmemory}. They
   * leave an eighth of the budget, with which the data can be read, saved and deleted.
   */
  public boolean isSpent() {
    return !fits(0) || data.get() > ceiling - ceiling / 8;
  }

  /** About the {@code -Xmx} in megabytes under which {@code maxmemory} can be set to that much. */
  public static long heapMegabytesToAllow(long dataBytes) {
    return heapMegabytesFor(dataBytes / LARGEST_DATA_SHARE);
  }

  /** About the {@code -Xmx} in megabytes under which the default {@code maxmemory} is that much. */
  public static long heapMegabytesByDefault(long dataBytes) {
    return heapMegabytesFor(dataBytes / DEFAULT_DATA_SHARE);
  }

  /** Under this JVM's collector. */
  private static long heapMegabytesFor(double ceiling) {
    long heap = Runtime.getRuntime().maxMemory();
    boolean fixedGenerations = usableHeap() < (long) (heap * SHARE_OF_HEAP);
    double share = fixedGenerations ? SHARE_OF_OLD_GENERATION * 2 / 3 : SHARE_OF_HEAP;
    return (long) Math.ceil((ceiling + BASE_BYTES) / share / (1 << 20)) + 1;
  }

  /** The part of {@link #used} that is keys and values. */
  public long data() {
    return data.get();
  }

  public void countData(long change) {
    data.addAndGet(change);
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

  /** As {@link #require}, but lets a client hold a little even when the budget is spent. */
  public void requireUnlessSmall(long bytes, long alreadyHeld) {
    if (bytes + alreadyHeld > SMALL_BYTES) {
      require(bytes);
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
