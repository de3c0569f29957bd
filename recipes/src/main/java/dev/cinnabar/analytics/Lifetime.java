package dev.cinnabar.analytics;

import dev.cinnabar.step.Key;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Which of a subject's keys a call uses, and how long a write makes it live.
 *
 * @param day null for the counters that belong to no day
 * @param left null if the key never expires
 * @param renewed whether each write sets the time to live, or only the first
 */
record Lifetime(@Nullable LocalDate day, @Nullable Duration left, boolean renewed) {
  static final Lifetime ENDLESS = new Lifetime(null, null, true);

  private static final Duration LONGEST = Duration.ofDays(36_600);

  static Duration require(String what, Duration time) {
    if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          what + " is " + time + ", but must be from 1 ms to 100 years");
    }
    return time;
  }

  Key keyOf(Key subject) {
    return day == null ? subject : subject.child(day.toString());
  }

  /** The time to live as a step takes it. */
  Object millis() {
    if (left == null) {
      return "";
    }
    if (left.isNegative() || left.isZero()) {
      throw new IllegalArgumentException(
          "The day " + day + " is past its retention, so a write to it would be lost");
    }
    return left.plusNanos(999_999).toMillis();
  }

  /** The condition of {@code PEXPIRE}, if any. */
  String condition() {
    return renewed ? "" : "NX";
  }
}
