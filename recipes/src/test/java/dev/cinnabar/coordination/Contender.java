package dev.cinnabar.coordination;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.core.ConditionFactory;

/** A call on a thread of its own, which a test can watch and interrupt. */
final class Contender<T> {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final FutureTask<T> task;
  private final Thread thread;

  private Contender(Callable<T> call) {
    task = new FutureTask<>(call);
    thread = new Thread(task, "contender");
    thread.setDaemon(true);
  }

  static <T> Contender<T> start(Callable<T> call) {
    Contender<T> contender = new Contender<>(call);
    contender.thread.start();
    return contender;
  }

  /** Returns once the call is waiting for its turn, in its own process or in the store's line. */
  static <T> Contender<T> waiting(Callable<T> call) {
    return start(call).untilWaiting();
  }

  static ConditionFactory patiently() {
    return await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(2)).atMost(PATIENCE);
  }

  Contender<T> untilWaiting() {
    patiently().until(() -> LockSupport.getBlocker(thread) instanceof Time);
    return this;
  }

  void interrupt() {
    thread.interrupt();
  }

  boolean isDone() {
    return task.isDone();
  }

  /** Waits for the call to end, and returns or throws what it did. */
  T result() {
    try {
      return task.get(PATIENCE.toSeconds(), SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new RuntimeException(e);
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError("The call did not end", e);
    }
  }
}
