package dev.cinnabar.coordination;

import static java.util.Collections.nCopies;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Ids that never repeat across a fleet, handed out from batches that are fetched ahead.
 *
 * <pre>{@code
 * long id = Sequence.of(cinnabar, "orders").next();
 * }</pre>
 *
 * <p>The ids of one Cinnabar only grow. Those of different ones interleave, and there are gaps.
 * They have 19 digits, so give them to JavaScript as strings.
 *
 * <p>A batch's number is the greater of the last one plus 1 and the store's time in microseconds,
 * and its ids are that number followed by 000 to 999. A store needs over a microsecond for a batch,
 * so however fast ids are drawn, the numbers do not run ahead of its clock. No id repeats after the
 * store has lost writes, then, if its clock has passed the time of the last batch that it lost.
 *
 * <p>A fetch takes one batch, and twice as many each time that callers have had to wait for one.
 */
public final class Sequence {
  private static final Step RESERVE =
      Step.writeScript(Sequence.class, "/dev/cinnabar/step/stamp.lua");
  private static final int BATCH = 1000;
  private static final int MOST_BATCHES = 256;

  /** A supply that lasted longer was more than is needed. */
  private static final long AMPLE_NANOS = SECONDS.toNanos(1);

  /** The batches of one fetch, in growing order, and how many ids have been asked of them. */
  private static final class Supply {
    final long[] batches;
    final long openedAt;
    final AtomicLong drawn = new AtomicLong();

    Supply(long[] batches, long openedAt) {
      this.batches = batches;
      this.openedAt = openedAt;
    }

    int size() {
      return batches.length * BATCH;
    }

    long lastBatch() {
      return batches.length == 0 ? 0 : batches[batches.length - 1];
    }
  }

  private final Kit kit;
  private final Key lastBatch;
  private final Counter fetches;

  // Written under the lock, which is never held during a call to the store.
  private final Object lock = new Object();
  private volatile Supply supply = new Supply(new long[0], 0);
  private @Nullable Fetch ahead;
  private int batchesPerFetch = 1;

  private Sequence(Kit kit) {
    this.kit = kit;
    lastBatch = kit.home().common("batch");
    fetches = kit.meters().counter("batches");
  }

  /** The same name gives the same sequence, so there is no need to keep it. */
  public static Sequence of(Cinnabar cinnabar, String name) {
    Kit kit = cinnabar.kit("sequence", name);
    return kit.shared(Sequence.class, () -> new Sequence(kit));
  }

  /**
   * A positive id that nobody else gets. It waits for the store only when no fetched id is left.
   *
   * @throws CinnabarException if none is left and the store fails
   */
  public long next() {
    while (true) {
      Supply current = supply;
      long index = current.drawn.getAndIncrement();
      if (index < current.size()) {
        if (index == current.size() / 2) {
          fetchAhead(current);
        }
        return current.batches[(int) index / BATCH] * BATCH + index % BATCH;
      }
      Fetch awaited = replace(current);
      if (awaited != null) {
        awaited.await();
      }
    }
  }

  private void fetchAhead(Supply current) {
    synchronized (lock) {
      if (supply == current && ahead == null) {
        kit.time().execute(nextFetch());
      }
    }
  }

  /** Replaces a supply that is used up, or else gives the fetch to wait for. */
  private @Nullable Fetch replace(Supply spent) {
    synchronized (lock) {
      // A fetch that failed is dropped, as the store may be back by now.
      if (supply == spent && ahead != null && ahead.numbers.isDone()) {
        if (!ahead.numbers.isCompletedExceptionally()) {
          open(ahead.numbers.join(), ahead.late && spent.size() > 0);
        }
        ahead = null;
      }
      if (supply != spent) {
        return null;
      }
      Fetch awaited = nextFetch();
      awaited.late = true;
      return awaited;
    }
  }

  private void open(long[] batches, boolean late) {
    long now = kit.time().nanos();
    if (now - supply.openedAt > AMPLE_NANOS) {
      batchesPerFetch = Math.max(batchesPerFetch / 2, 1);
    } else if (late) {
      batchesPerFetch = Math.min(batchesPerFetch * 2, MOST_BATCHES);
    }
    supply = new Supply(batches, now);
  }

  private Fetch nextFetch() {
    if (ahead == null) {
      ahead = new Fetch(supply.lastBatch(), batchesPerFetch);
    }
    return ahead;
  }

  /** One trip to the store, made by the first thread to get to it. All who wait share its end. */
  private final class Fetch implements Runnable {
    private final long previous;
    private final int count;
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<long[]> numbers = new CompletableFuture<>();

    /** Whether a caller has had to wait for it. */
    private boolean late;

    Fetch(long previous, int count) {
      this.previous = previous;
      this.count = count;
    }

    @Override
    public void run() {
      if (started.compareAndSet(false, true)) {
        try {
          long[] reserved = reserve();
          fetches.increment();
          numbers.complete(reserved);
        } catch (RuntimeException | Error e) {
          numbers.completeExceptionally(e);
        }
      }
    }

    /**
     * Each batch is a call of its own, whose microsecond keeps the numbers behind the clock. A
     * failover between two of them could make a number fall back, and it is then left out.
     */
    private long[] reserve() {
      List<Reply> replies = kit.runAll(nCopies(count, RESERVE.on(lastBatch).with(previous)));
      long[] reserved = new long[count];
      int kept = 0;
      for (Reply reply : replies) {
        long number = reply.asLong();
        if (kept == 0 || number > reserved[kept - 1]) {
          reserved[kept++] = number;
        }
      }
      return Arrays.copyOf(reserved, kept);
    }

    void await() {
      run();
      try {
        numbers.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof CinnabarException failure) {
          throw failure.thrownHere();
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
  }
}
