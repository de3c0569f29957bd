package dev.cinnabar.analytics;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.time.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * Counters that start afresh at each local midnight, also after a day of 23 or 25 hours. A day's
 * counts expire when the retention has passed since its end.
 *
 * <pre>{@code
 * DailyCounters signUps = Counters.of(cinnabar, "sign-ups").daily(zone, Duration.ofDays(90));
 * signUps.today().add("web", 1);
 * }</pre>
 *
 * <p>The day comes from the client's clock, and clients that share a name must use one zone.
 */
public final class DailyCounters {
  private static final int MAX_DAYS = 36_600;

  private final Counters counters;
  private final Time time;
  private final ZoneId zone;
  private final Duration retention;
  private final Counters today;

  DailyCounters(Counters counters, Time time, ZoneId zone, Duration retention) {
    this.counters = counters;
    this.time = time;
    this.zone = requireNonNull(zone, "zone");
    this.retention = Lifetime.require("retention", retention);
    today = counters.living(this::lifetimeOfToday);
  }

  /** The counters of whichever day it is when they are called, so they can be kept. */
  public Counters today() {
    return today;
  }

  /** The counters of one day. Once it is past its retention, a write is an illegal argument. */
  public Counters on(LocalDate day) {
    requireUsual(day);
    return counters.living(() -> lifetimeOf(day, time.now()));
  }

  /** A subject's count on each day of a range, in order, with both ends included. */
  public Map<LocalDate, Long> history(String id, LocalDate first, LocalDate last) {
    long days = ChronoUnit.DAYS.between(requireUsual(first), requireUsual(last)) + 1;
    if (days < 1 || days > MAX_DAYS) {
      throw new IllegalArgumentException(
          "The range is " + first + " to " + last + ", but must hold 1 to " + MAX_DAYS + " days");
    }
    Instant now = time.now();
    return counters.getEach(
        id, first.datesUntil(last.plusDays(1)).toList(), day -> lifetimeOf(day, now));
  }

  private Lifetime lifetimeOfToday() {
    Instant now = time.now();
    return lifetimeOf(LocalDate.ofInstant(now, zone), now);
  }

  private Lifetime lifetimeOf(LocalDate day, Instant now) {
    Instant end = day.plusDays(1).atStartOfDay(zone).toInstant();
    return new Lifetime(day, Duration.between(now, end).plus(retention), true);
  }

  private static LocalDate requireUsual(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() > 9999) {
      throw new IllegalArgumentException("The day is " + day + ", but its year must be 1 to 9999");
    }
    return day;
  }
}
