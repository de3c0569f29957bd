package dev.cinnabar.kit;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs work on threads of its own. */
public final class Crowd {
  private Crowd() {}

  public static <T> Future<T> start(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  /** All that the threads got, each calling so many times. */
  public static <T> List<T> run(int threads, int times, Supplier<T> call) {
    return IntStream.range(0, threads)
        .mapToObj(
            i ->
                CompletableFuture.supplyAsync(
                    () -> Stream.generate(call).limit(times).toList(),
                    work -> new Thread(work).start()))
        .toList()
        .stream()
        .flatMap(thread -> thread.join().stream())
        .toList();
  }
}
