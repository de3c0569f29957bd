package dev.cinnabar.cache;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A read on another thread, whose loader has begun and ends when the test says. */
final class SlowLoad {
  private final CompletableFuture<String> value = new CompletableFuture<>();
  private final CompletableFuture<Optional<String>> read;

  SlowLoad(Cache<String> cache, String id) {
    CompletableFuture<Void> begun = new CompletableFuture<>();
    read =
        inBackground(
            () ->
                cache.get(
                    id,
                    same -> {
                      begun.complete(null);
                      return Optional.of(value.join());
                    }));
    begun.orTimeout(1, MINUTES).join();
  }

  static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start())
        .orTimeout(2, MINUTES);
  }

  Optional<String> finish(String loaded) {
    value.complete(loaded);
    return read.join();
  }

  /** Returns when the read has ended. */
  void fail() {
    value.completeExceptionally(new IllegalStateException("the database is down"));
    read.exceptionally(failure -> Optional.empty()).join();
  }
}
