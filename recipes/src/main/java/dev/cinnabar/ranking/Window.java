package dev.cinnabar.ranking;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.time.Periods;
import java.time.LocalDate;
import java.util.List;

/** The time that a leaderboard covers at the moment of one call, as its steps need to know it. */
sealed interface Window {
  /** The keys of every step, as {@code board.lua} lists them. */
  List<Key> keys();

  /** What a write says of the time, after its other arguments. */
  List<Object> ofWrite();

  /** The last arguments of every step. */
  default List<Object> ofStep() {
    return List.of();
  }

  record AllTime(List<Key> keys) implements Window {
    AllTime(Kit kit) {
      this(List.of(kit.home().common("ranks"), kit.home().common("entries")));
    }

    @Override
    public List<Object> ofWrite() {
      return List.of();
    }
  }

  /** The period that holds a day. */
  record Period(AllTime board, Periods periods, LocalDate day) implements Window {
    @Override
    public List<Key> keys() {
      String label = periods.period().label(day);
      return board.keys.stream().map(key -> key.child(label)).toList();
    }

    @Override
    public List<Object> ofWrite() {
      return List.of(periods.millisToLive(day));
    }
  }

  /** So many days, of which today is the last. */
  record LastDays(List<Key> keys, Periods periods, int days, LocalDate today) implements Window {
    static List<Key> keysOf(Kit kit) {
      List<Key> board = new AllTime(kit).keys;
      return List.of(board.get(0), board.get(1), kit.home().common("oldest"));
    }

    @Override
    public List<Object> ofWrite() {
      return List.of(
          periods.millisToLive(today.plusDays(days - 1L)), numberOf(today), startOfToday());
    }

    @Override
    public List<Object> ofStep() {
      return List.of(numberOf(today.minusDays(days - 1L)));
    }

    /** In ms since 1970, for the store to compare with its own clock. */
    long startOfToday() {
      return today.atStartOfDay(periods.zone()).toInstant().toEpochMilli();
    }

    /** Under a millisecond's work for Redis. A member's entry grows with the days. */
    int membersPerStep() {
      return 1600 / (32 + days);
    }

    /** Such as 20270104, which both sorts and reads well. */
    private static int numberOf(LocalDate day) {
      return day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
    }
  }
}
