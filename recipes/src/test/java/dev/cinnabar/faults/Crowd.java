package dev.cinnabar.faults;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that each repeat a call, and keep its results in order. */
final class Crowd<T> implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private final List<FutureTask<List<T>>> tasks = new ArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile boolean stopped;

  private Crowd(int threads, int callsEach, Callable<T> call) {
    for (int i = 0; i < threads; i++) {
      FutureTask<List<T>> task = new FutureTask<>(() -> repeat(callsEach, call));
      tasks.add(task);
      new Thread(task, "crowd-" + i).start();
    }
  }

  /** Makes so many calls from each thread, and gives all results. */
  static <T> List<T> run(int threads, int callsEach, Callable<T> call) {
    return new Crowd<>(threads, callsEach, call).results();
  }

  /** Keeps calling until {@link #stop}. */
  static <T> Crowd<T> start(int threads, Callable<T> call) {
    return new Crowd<>(threads, Integer.MAX_VALUE, call);
  }

  private List<T> repeat(int times, Callable<T> call) throws Exception {
    List<T> results = new ArrayList<>();
    while (results.size() < times && !stopped) {
      results.add(call.call());
      calls.incrementAndGet();
    }
    return results;
  }

  /** Waits until so many more calls have returned, or a thread has failed. */
  void awaitCalls(int more) {
    int target = calls.get() + more;
    await()
        .pollInterval(Duration.ofMillis(2))
        .atMost(PATIENCE)
        .until(() -> calls.get() >= target || tasks.stream().anyMatch(FutureTask::isDone));
  }

  /** Lets the calls in progress end, and gives all results. */
  List<T> stop() {
    stopped = true;
    return results();
  }

  private List<T> results() {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(() -> tasks.stream().allMatch(FutureTask::isDone));
    List<T> all = new ArrayList<>();
    for (FutureTask<List<T>> task : tasks) {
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
