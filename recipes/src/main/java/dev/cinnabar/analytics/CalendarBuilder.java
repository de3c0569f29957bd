package dev.cinnabar.analytics;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.time.CalendarPeriod;
import dev.cinnabar.time.Periods;
import java.time.Duration;
import java.time.ZoneId;

/**
 * The choices for {@link CheckIns}, {@link Activity} or {@link UniqueCounts}. A bad one is refused
 * at once.
 */
public final class CalendarBuilder<R> {
  interface Recipe<R> {
    R create(Kit kit, Periods periods, WriteGuard guard);
  }

  private final Kit kit;
  private final Recipe<R> recipe;
  private Periods periods;
  private boolean allowEviction;

  CalendarBuilder(
      Kit kit, ZoneId zone, CalendarPeriod period, Duration retention, Recipe<R> recipe) {
    this.kit = kit;
    this.recipe = recipe;
    periods = new Periods(kit.time(), zone, period, retention);
  }

  /**
   * How long a day is kept after it has ended, 400 days by default. A user's check-ins are kept for
   * so long after the end of the latest month that has one, five years by default. It is also how
   * far back a day can be written to.
   */
  public CalendarBuilder<R> retention(Duration retention) {
    periods = new Periods(kit.time(), periods.zone(), periods.period(), retention);
    return this;
  }

  /** Over how many hash tags the subjects spread, 16 by default. It is fixed at first use. */
  public CalendarBuilder<R> shards(int shards) {
    kit.keys(shards);
    return this;
  }

  /** Accepts a store whose {@code maxmemory-policy} may evict days, which then count as empty. */
  public CalendarBuilder<R> allowEviction() {
    allowEviction = true;
    return this;
  }

  public R build() {
    return recipe.create(kit, periods, new WriteGuard(kit, periods, allowEviction));
  }
}
