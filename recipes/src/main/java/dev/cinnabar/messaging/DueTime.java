package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import java.time.Duration;
import java.time.Instant;

/** When a job falls due by the store's clock: so many ms from now, or else from the epoch. */
record DueTime(long millis, boolean fromEpoch) {
  static final DueTime NOW = new DueTime(0, false);
  static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

  private static final Duration LONGEST = Duration.ofDays(36_600);
  private static final long ROUNDING_NANOS = 999_999;

  static DueTime after(Duration delay) {
    if (Require.notNegative("The delay", delay).compareTo(LONGEST) > 0) {
      throw Require.refusal("The delay", delay, "must be at most 100 years");
    }
    return new DueTime(delay.plusNanos(ROUNDING_NANOS).toMillis(), false);
  }

  static DueTime at(Instant time) {
    if (time.isBefore(Instant.EPOCH) || time.isAfter(LATEST)) {
      throw Require.refusal("The due time", time, "must be from 1970 to 2200");
    }
    return new DueTime(time.plusNanos(ROUNDING_NANOS).toEpochMilli(), true);
  }

  /** How steps are told which kind it is. */
  String kind() {
    return fromEpoch ? "at" : millis == 0 ? "now" : "in";
  }

  Duration delayFrom(Instant now) {
    return Duration.ofMillis(fromEpoch ? millis - now.toEpochMilli() : millis);
  }
}
