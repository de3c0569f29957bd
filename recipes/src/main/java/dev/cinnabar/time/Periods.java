package dev.cinnabar.time;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The calendar of a recipe that keeps data by day, week or month. A period ends at local midnight,
 * and its data expires when the retention has passed since then. The day comes from the client's
 * clock, so clients that share a name must use one zone.
 */
public record Periods(Time time, ZoneId zone, CalendarPeriod period, Duration retention) {
  public static final int MAX_DAYS = 36_600;

  public Periods {
    requireNonNull(zone, "zone");
    requireNonNull(period, "period");
    Require.lifetime("retention", retention);
  }

  /** The days of a range in order, with both ends included. */
  public static List<LocalDate> days(LocalDate first, LocalDate last) {
    long days = ChronoUnit.DAYS.between(Require.usual(first), Require.usual(last)) + 1;
    if (days < 1 || days > MAX_DAYS) {
      throw Require.refusal(
          "The range", first + " to " + last, "must hold 1 to " + MAX_DAYS + " days");
    }
    return first.datesUntil(last.plusDays(1)).toList();
  }

  public LocalDate today() {
    return LocalDate.ofInstant(Instant.ofEpochMilli(time.nowMillis()), zone);
  }

  /** Gives the day back, unless it is after today. */
  public LocalDate requireBegun(LocalDate day) {
    LocalDate today = today();
    if (Require.usual(day).isAfter(today)) {
      throw Require.refusal("The day", day, "must not be after today, " + today);
    }
    return day;
  }

  /**
   * The time to live, for {@code PEXPIRE}, of what is written now to the period that holds a day.
   *
   * @throws IllegalArgumentException if that period is past its retention
   */
  public long millisToLive(LocalDate day) {
    long left = expiry(day).plusNanos(999_999).toEpochMilli() - time.nowMillis();
    if (left <= 0) {
      throw new IllegalArgumentException(
          "The day " + day + " is past its retention, so a write to it would be lost");
    }
    return left;
  }

  private Instant expiry(LocalDate day) {
    return period.next(Require.usual(day)).atStartOfDay(zone).toInstant().plus(retention);
  }
}
