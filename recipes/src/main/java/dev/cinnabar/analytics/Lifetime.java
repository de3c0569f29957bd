package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Key;
import dev.cinnabar.time.Periods;
import java.time.Duration;
import java.time.LocalDate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which of a subject's keys a call uses, and how long a write makes it live.
 *
 * @param period null for the counters that belong to no day
 * @param millisToLive null if the key never expires. Only a write asks, as it may refuse
 * @param renewed whether each write sets the time to live, or only the first
 */
record Lifetime(@Nullable String period, @Nullable Supplier<Long> millisToLive, boolean renewed) {
  static final Lifetime ENDLESS = new Lifetime(null, null, true);

  static Lifetime afterCreate(Duration time) {
    return fixed(Require.lifetime("expireAfterCreate", time), false);
  }

  static Lifetime afterWrite(Duration time) {
    return fixed(Require.lifetime("expireAfterWrite", time), true);
  }

  static Lifetime of(Periods periods, LocalDate day) {
    return new Lifetime(periods.period().label(day), () -> periods.millisToLive(day), true);
  }

  private static Lifetime fixed(Duration time, boolean renewed) {
    long millis = time.plusNanos(999_999).toMillis();
    return new Lifetime(null, () -> millis, renewed);
  }

  Key keyOf(Key subject) {
    return period == null ? subject : subject.child(period);
  }

  /** The time to live as a step takes it. */
  Object millis() {
    return millisToLive == null ? "" : millisToLive.get();
  }

  /** The condition of {@code PEXPIRE}, if any. */
  String condition() {
    return renewed ? "" : "NX";
  }
}
