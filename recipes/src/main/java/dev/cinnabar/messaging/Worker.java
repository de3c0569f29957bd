package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import dev.cinnabar.time.Time;
import java.time.Duration;

/**
 * Threads that run a handler until this is closed. They outlast whatever the handler throws, and
 * any outage of the store. They are daemons, so they do not keep the JVM alive.
 *
 * <p>Closing the Cinnabar stops its workers too, with half its timeout as their grace.
 */
public final class Worker implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final Shift shift;

  Worker(Shift shift) {
    this.shift = shift;
  }

  /**
   * Waits until no handler is running, their outcomes are stored, and the store has nothing more
   * that is due. A test calls it before it checks what the handlers did.
   *
   * @param limit in real time, whatever the Cinnabar's clock
   * @return false if the time ran out
   */
  public boolean awaitIdle(Duration limit) {
    try {
      return shift.awaitIdle(Require.notNegative("limit", limit));
    } catch (InterruptedException e) {
      throw Time.cancelled("a worker");
    }
  }

  /**
   * Takes no more work, lets running handlers finish, and stores their outcomes. Handlers that
   * outlast the grace are interrupted, and unless they then finish, their work is delivered again.
   * An interrupt ends the grace early. A handler that calls this is not kept waiting.
   *
   * @param grace in real time, whatever the Cinnabar's clock
   * @return whether every handler finished within the grace
   */
  public boolean stop(Duration grace) {
    return shift.stop(Require.notNegative("grace", grace));
  }

  /** {@link #stop Stops} with a grace of 30 seconds. */
  @Override
  public void close() {
    stop(GRACE);
  }
}
