package dev.cinnabar.cli.migrate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs a few tasks at once, so that the source, this process and the target all have work. Whoever
 * submits waits while many are unfinished, and gets their failures.
 */
final class Workers implements AutoCloseable {
  private static final int THREADS = 4;

  private final Deque<CompletableFuture<?>> unfinished = new ArrayDeque<>();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "cinnabar-migrate"));

  void submit(Runnable task) {
    unfinished.add(CompletableFuture.runAsync(task, threads));
    awaitAllBut(2 * THREADS);
  }

  void awaitAll() {
    awaitAllBut(0);
  }

  private void awaitAllBut(int tasks) {
    try {
      while (unfinished.size() > tasks) {
        unfinished.remove().join();
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  /** After a failure, tasks that are under way end when their stores are closed. */
  @Override
  public void close() {
    threads.shutdownNow();
  }
}
