package dev.cinnabar.backend.lettuce;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * How callers wait for their replies. Waking a parked thread costs a good part of a round trip to a
 * server on the same machine. So a caller that is alone yields instead of parking, but only for a
 * moment, and only while replies have been coming within that moment.
 */
final class Waits {
  private static final long MOMENT_NANOS = 100_000;

  private final AtomicInteger waiting = new AtomicInteger();
  private volatile boolean repliesAreQuick;

  /** An interrupt does not end the wait, and stays set. */
  <T> T join(CompletableFuture<T> reply) {
    try {
      return waiting.getAndIncrement() == 0 ? joinAlone(reply) : reply.join();
    } finally {
      waiting.decrementAndGet();
    }
  }

  // Nothing depends on the yield, but a bare spin would keep the loop or the server off this core.
  @SuppressWarnings("ThreadPriorityCheck")
  private <T> T joinAlone(CompletableFuture<T> reply) {
    long limit = System.nanoTime() + MOMENT_NANOS;
    while (repliesAreQuick
        && !reply.isDone()
        && waiting.get() == 1
        && System.nanoTime() - limit < 0) {
      Thread.yield();
    }
    T value = reply.join();
    repliesAreQuick = System.nanoTime() - limit < 0;
    return value;
  }
}
