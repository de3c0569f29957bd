package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.time.Periods;
import java.time.LocalDate;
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
  private final Counters counters;
  private final Periods days;
  private final Counters today;

  DailyCounters(Counters counters, Periods days) {
    this.counters = counters;
    this.days = days;
    today = counters.living(() -> Lifetime.of(days, days.today()));
  }

  /** The counters of whichever day it is when they are called, so they can be kept. */
  public Counters today() {
    return today;
  }

  /** The counters of one day. Once it is past its retention, a write is an illegal argument. */
  public Counters on(LocalDate day) {
    Lifetime life = Lifetime.of(days, Require.usual(day));
    return counters.living(() -> life);
  }

  /** A subject's count on each day of a range, in order, with both ends included. */
  public Map<LocalDate, Long> history(String id, LocalDate first, LocalDate last) {
    return counters.getEach(id, Periods.days(first, last), day -> Lifetime.of(days, day));
  }
}
