package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** Checks the durations that become times to live. */
final class Lifetimes {
  private static final Duration SHORTEST = Duration.ofMillis(1);
  private static final Duration LONGEST = Duration.ofDays(36_525);

  private Lifetimes() {}

  static Duration require(String option, Duration time) {
    if (requireNonNull(time, option).compareTo(SHORTEST) < 0 || time.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          option + " is " + time + ", but must be from 1 ms to 100 years");
    }
    return time;
  }

  static long millis(String option, Duration time) {
    return require(option, time).toMillis();
  }
}
