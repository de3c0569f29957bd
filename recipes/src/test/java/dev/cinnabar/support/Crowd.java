package dev.cinnabar.support;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/** Threads that start together, each repeat a call, and keep its results in order. */
public final class Crowd<T> implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private final List<Future<List<T>>> tasks = new ArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile boolean stopped;

  private Crowd(int threads, int callsEach, IntFunction<Callable<T>> callOfThread) {
    Phaser together = new Phaser(threads);
    for (int i = 0; i < threads; i++) {
      Callable<T> call = callOfThread.apply(i);
      tasks.add(start(() -> repeat(together, callsEach, call)));
    }
  }

  /** Gives each thread its number, and returns their results in that order. */
  public static <T> List<T> run(int threads, IntFunction<T> work) {
    return new Crowd<T>(threads, 1, number -> () -> work.apply(number)).results();
  }

  /** Makes so many calls from each thread, and gives all results. */
  public static <T> List<T> run(int threads, int callsEach, Callable<T> call) {
    return new Crowd<T>(threads, callsEach, number -> call).results();
  }

  /** Makes one call on a thread of its own. */
  public static <T> Future<T> start(Callable<T> call) {
    FutureTask<T> task = new FutureTask<>(call);
    new Thread(task, "crowd").start();
    return task;
  }

  /** Keeps calling until {@link #stop}. */
  public static <T> Crowd<T> start(int threads, Callable<T> call) {
    return new Crowd<>(threads, Integer.MAX_VALUE, number -> call);
  }

  private List<T> repeat(Phaser together, int times, Callable<T> call) throws Exception {
    together.arriveAndAwaitAdvance();
    List<T> results = new ArrayList<>();
    while (results.size() < times && !stopped) {
      results.add(call.call());
      calls.incrementAndGet();
    }
    return results;
  }

  /** Waits until so many more calls have returned, or a thread has failed. */
  public void awaitCalls(int more) {
    int target = calls.get() + more;
    await()
        .pollInterval(Duration.ofMillis(2))
        .atMost(PATIENCE)
        .until(() -> calls.get() >= target || tasks.stream().anyMatch(Future::isDone));
  }

  /** Lets the calls in progress end, and gives all results. */
  public List<T> stop() {
    stopped = true;
    return results();
  }

  private List<T> results() {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(() -> tasks.stream().allMatch(Future::isDone));
    List<T> all = new ArrayList<>();
    for (Future<List<T>> task : tasks) {
      try {
        all.addAll(task.get());
      } catch (ExecutionException | InterruptedException e) {
        throw new AssertionError("A call failed", e);
      }
    }
    return all;
  }

  @Override
  public void close() {
    stopped = true;
  }
}
