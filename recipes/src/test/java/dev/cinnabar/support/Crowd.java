package dev.cinnabar.support;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Threads that start together. */
public final class Crowd {
  private Crowd() {}

  /** Gives each thread its number, and returns their results in that order. */
  public static <T> List<T> run(int threads, IntFunction<T> work) {
    Phaser start = new Phaser(threads);
    List<CompletableFuture<T>> results =
        IntStream.range(0, threads)
            .mapToObj(
                number ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          start.arriveAndAwaitAdvance();
                          return work.apply(number);
                        },
                        task -> new Thread(task).start()))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }
}
