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
import java.util.function.Consumer;

/** Threads that each make one blocking call after another, on ids that no other thread uses. */
public final class Callers {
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
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      return new Callers(call, threads).time(pool, threads, time);
    } catch (ExecutionException e) {
      throw new IllegalStateException("A call failed", e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  private double time(ExecutorService pool, int threads, Duration time)
      throws InterruptedException, ExecutionException {
    List<Future<Long>> counts = new ArrayList<>();
    int share = Job.IDS.size() / threads;
    for (int i = 0; i < threads; i++) {
      List<String> ids = Job.IDS.subList(i * share, (i + 1) * share);
      counts.add(pool.submit(() -> callUntilStopped(ids)));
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
      calls += count.get();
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
