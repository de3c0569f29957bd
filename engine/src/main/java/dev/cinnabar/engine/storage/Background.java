package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.time.Threads;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Storage's two threads for slow work. One handles files, a task at a time, and never needs the
 * engine's lock, so the engine may wait for it. The other brings results back under the lock, each
 * in a hold of its own and so never inside a transaction or script. Neither starts until needed.
 */
final class Background {
  /** Work with files. */
  @FunctionalInterface
  interface Task<T> {
    T run() throws IOException;
  }

  /** Work with files that has no result. */
  @FunctionalInterface
  interface Step {
    void run() throws IOException;
  }

  /** Old logs hold scripts, which run on the file thread. */
  private static final long STACK_BYTES = 64L << 20;

  private final Core core;
  private final Threads fileThread = new Threads("cinnabar-storage", STACK_BYTES);
  private final Threads resultThread = new Threads("cinnabar-storage-results");
  private final ExecutorService files = Executors.newSingleThreadExecutor(fileThread);
  private final ExecutorService results = Executors.newSingleThreadExecutor(resultThread);

  Background(Core core) {
    this.core = core;
  }

  /** Runs a task, and then one of the handlers with the lock held, even if the engine is closed. */
  <T> void start(Task<T> task, Consumer<T> onDone, Consumer<Throwable> onFailure) {
    files.execute(
        () -> {
          try {
            T result = task.run();
            underLock(() -> onDone.accept(result));
          } catch (IOException | RuntimeException | Error e) {
            underLock(() -> onFailure.accept(e));
          }
        });
  }

  /** Runs a task after those that have started, and waits for it through any interrupt. */
  <T> T await(Task<T> task) throws IOException {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    files.execute(
        () -> {
          try {
            outcome.complete(task.run());
          } catch (IOException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
          }
        });
    try {
      return outcome.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  void perform(Step step) throws IOException {
    await(
        () -> {
          step.run();
          return true;
        });
  }

  void underLock(Runnable action) {
    results.execute(() -> core.lock().run(action));
  }

  /** Call it without the lock. */
  void close() {
    files.shutdown();
    fileThread.join();
    results.shutdown();
    resultThread.join();
  }
}
