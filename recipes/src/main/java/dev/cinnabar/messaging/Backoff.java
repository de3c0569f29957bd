package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import java.time.Duration;

/**
 * The waits between attempts: {@code first}, then twice as long each time, up to {@code longest}.
 */
public record Backoff(Duration first, Duration longest) {
  public Backoff {
    Require.lifetime("The first backoff", first);
    Require.lifetime("The longest backoff", longest);
    if (longest.compareTo(first) < 0) {
      throw Require.refusal("The longest backoff", longest, "must be at least the first, " + first);
    }
  }

  public static Backoff doubling(Duration first, Duration longest) {
    return new Backoff(first, longest);
  }

  public static Backoff fixed(Duration wait) {
    return new Backoff(wait, wait);
  }

  /** The wait after so many failures in a row, counted from 1. */
  public Duration after(long failures) {
    Duration wait = first;
    for (long i = 1; i < failures && wait.compareTo(longest) < 0; i++) {
      wait = wait.multipliedBy(2);
    }
    return wait.compareTo(longest) < 0 ? wait : longest;
  }
}
