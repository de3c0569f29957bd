package dev.cinnabar.benchmarks.recipes;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Threads that each make one blocking call after another, on ids that no other thread uses. */
public final class Callers {
  private static final int PATIENCE_SECONDS = 30;

  /** Threads are kept, as an application's are: a library may set something up for each. */
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "caller");
            thread.setDaemon(true);
            return thread;
          });

  private final Consumer<String> call;
  private final Phaser start;
  private volatile boolean running = true;

  private Callers(Consumer<String> call, int threads) {
    this.call = call;
    start = new Phaser(threads + 1);
  }

  /** Gives the thousands of calls a second that ended within the time. */
  public static double time(Consumer<String> call, int threads, Duration time)
      throws InterruptedException {
    try {
      return new Callers(call, threads).time(threads, time);
    } catch (ExecutionException e) {
      throw new IllegalStateException("A call failed", e.getCause());
    } catch (TimeoutException e) {
      throw new IllegalStateException("A call has not ended after " + PATIENCE_SECONDS + " s", e);
    }
  }

  private double time(int threads, Duration time)
      throws InterruptedException, ExecutionException, TimeoutException {
    List<Future<Long>> counts = new ArrayList<>();
    int share = Subjects.IDS.size() / threads;
    for (int i = 0; i < threads; i++) {
      List<String> ids = Subjects.IDS.subList(i * share, (i + 1) * share);
      counts.add(POOL.submit(() -> callUntilStopped(ids)));
    }
    while (start.getUnarrivedParties() > 1) {
      Thread.sleep(1);
    }
    long began = System.nanoTime();
    start.arrive();
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } finally {
      running = false;
    }
    long nanos = System.nanoTime() - began;
    long calls = 0;
    for (Future<Long> count : counts) {
      calls += count.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
    return calls * 1e6 / nanos;
  }

  private long callUntilStopped(List<String> ids) {
    start.arriveAndAwaitAdvance();
    for (long calls = 0; ; calls++) {
      call.accept(ids.get((int) (calls % ids.size())));
      if (!running) {
        return calls;
      }
    }
  }
}
