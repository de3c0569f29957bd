package dev.cinnabar.coordination;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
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
 */
public final class Sequence {
  private static final Step RESERVE =
      Step.writeScript(Sequence.class, "/dev/cinnabar/step/stamp.lua");
  private static final int BATCH = 1000;

  private final Kit kit;
  private final Key lastBatch;
  private final Counter batches;

  // Guarded by the lock, which is never held during a call to the store.
  private final Object lock = new Object();
  private long batch;
  private int used = BATCH;
  private @Nullable Fetch ahead;

  private Sequence(Kit kit) {
    this.kit = kit;
    lastBatch = kit.home().common("batch");
    batches = kit.meters().counter("batches");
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
      Fetch awaited;
      synchronized (lock) {
        if (used < BATCH || openFetchedBatch()) {
          if (used == BATCH / 2) {
            kit.time().execute(nextFetch());
          }
          return batch * BATCH + used++;
        }
        awaited = nextFetch();
      }
      awaited.await();
    }
  }

  /** A fetch that failed is dropped, as the store may be back by now. */
  private boolean openFetchedBatch() {
    if (ahead != null && ahead.number.isDone()) {
      if (!ahead.number.isCompletedExceptionally()) {
        batch = ahead.number.join();
        used = 0;
      }
      ahead = null;
    }
    return used < BATCH;
  }

  private Fetch nextFetch() {
    if (ahead == null) {
      ahead = new Fetch(batch);
    }
    return ahead;
  }

  /** One call to the store, made by the first thread to get to it. All who wait share its end. */
  private final class Fetch implements Runnable {
    private final long previous;
    private final AtomicBoolean started = new AtomicBoolean();
    private final CompletableFuture<Long> number = new CompletableFuture<>();

    Fetch(long previous) {
      this.previous = previous;
    }

    @Override
    public void run() {
      if (started.compareAndSet(false, true)) {
        try {
          long reserved = kit.run(RESERVE.on(lastBatch).with(previous)).asLong();
          batches.increment();
          number.complete(reserved);
        } catch (RuntimeException | Error e) {
          number.completeExceptionally(e);
        }
      }
    }

    void await() {
      run();
      try {
        number.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof CinnabarException failure) {
          throw failure.thrownHere();
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
  }
}
