package dev.cinnabar.ranking;

import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Terms;
import dev.cinnabar.ranking.Window.AllTime;
import dev.cinnabar.ranking.Window.Period;
import dev.cinnabar.time.Periods;
import java.time.LocalDate;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A {@link Leaderboard} for each day, week or month. A period ends at local midnight by the
 * client's clock, and its board expires when the retention has passed since then.
 */
public final class PeriodicLeaderboard {
  private final Periods periods;
  private final Function<Supplier<LocalDate>, Leaderboard> boardOf;
  private final Leaderboard current;

  PeriodicLeaderboard(
      Kit kit, Terms.Agreement terms, EvictionCheck eviction, String wins, Periods periods) {
    this.periods = periods;
    AllTime board = new AllTime(kit);
    boardOf =
        day ->
            new Leaderboard(
                new BoardSteps(
                    kit, terms, eviction, wins, () -> new Period(board, periods, day.get())));
    current = boardOf.apply(periods::today);
  }

  /** The board of whichever period it is when it is called, so it can be kept. */
  public Leaderboard current() {
    return current;
  }

  /**
   * The board of the period that holds a day, which must not be after today. Past its retention it
   * is empty, and a new score is an illegal argument.
   */
  public Leaderboard on(LocalDate day) {
    periods.requireBegun(day);
    return boardOf.apply(() -> day);
  }
}
