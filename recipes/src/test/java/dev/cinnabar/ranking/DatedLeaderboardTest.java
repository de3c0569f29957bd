package dev.cinnabar.ranking;

import static dev.cinnabar.ranking.LeaderboardTest.assertRefused;
import static dev.cinnabar.ranking.LeaderboardTest.members;
import static dev.cinnabar.ranking.LeaderboardTest.tied;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import dev.cinnabar.time.CalendarPeriod;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Periodic and rolling boards. Their days come from the client's clock, which these tests move. It
 * starts years behind the store's, as a rolling board refuses one that is ahead.
 */
class DatedLeaderboardTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
  private static final LocalDate THURSDAY = LocalDate.of(2020, 12, 31);

  private final ManualClock clock = clockAt(THURSDAY);

  private static ManualClock clockAt(LocalDate day) {
    return new ManualClock(day.atStartOfDay(NEW_YORK).toInstant());
  }

  private LeaderboardBuilder board(Store store, String name) {
    return Leaderboard.builder(store.open(builder -> builder.clock(clock)), name);
  }

  @OnEveryBackend
  void documentedExamplesLeaveNoDatedKeyWithoutATtl(Store store) {
    Cinnabar cinnabar = store.open(builder -> builder.clock(clock));
    ZoneId zone = NEW_YORK;
    LocalDate today = THURSDAY;

    PeriodicLeaderboard weekly =
        Leaderboard.builder(cinnabar, "weekly")
            .buildPeriodic(CalendarPeriod.WEEK, zone, Duration.ofDays(90));
    weekly.current().add("ann", 10);
    List<Standing> lastWeek = weekly.on(today.minusWeeks(1)).top(3);

    Leaderboard recent = Leaderboard.builder(cinnabar, "recent").buildRolling(7, zone);
    recent.add("ann", 10);

    assertThat(lastWeek).isEmpty();
    for (Leaderboard board : List.of(weekly.on(today.minusWeeks(1)), recent)) {
      board.set("ann", 1);
      board.remove("ann");
      board.keepBest("bob", 1);
    }
    assertThat(store.keys()).hasSize(9);
    assertThat(store.keysWithoutTtl()).hasSize(2).allMatch(key -> key.endsWith(".terms"));
  }

  @OnEveryBackend
  void newYearSplitsTheMonthButNotTheWeek(Store store) {
    var weekly = board(store, "w").buildPeriodic(CalendarPeriod.WEEK, NEW_YORK, ofDays(9));
    var monthly = board(store, "m").buildPeriodic(CalendarPeriod.MONTH, NEW_YORK, ofDays(9));
    for (int day = 0; day < 5; day++) {
      clock.advance(ofDays(day == 0 ? 0 : 1));
      weekly.current().add("ann", 1);
      monthly.current().add("ann", 1);
    }
    assertThat(weekly.on(THURSDAY).top(1)).containsExactly(new Standing(1, "ann", 4));
    assertThat(weekly.current().top(1)).containsExactly(new Standing(1, "ann", 1));
    assertThat(monthly.on(THURSDAY).top(1)).containsExactly(new Standing(1, "ann", 1));
    assertThat(monthly.current().top(1)).containsExactly(new Standing(1, "ann", 4));
    assertThat(store.keys().keySet()).anyMatch(key -> key.endsWith(".ranks:2020-W53"));
  }

  @Test
  void dayOf23Or25HoursIsOneBoardWhichGoesWithItsRetention() {
    for (LocalDate day : List.of(LocalDate.of(2026, 3, 8), LocalDate.of(2026, 11, 1))) {
      ManualClock time = clockAt(day);
      try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(time).open()) {
        var daily =
            Leaderboard.builder(cinnabar, "d")
                .buildPeriodic(CalendarPeriod.DAY, NEW_YORK, ofHours(2));
        daily.current().add("ann", 1);
        time.advance(ofHours(day.getMonthValue() == 3 ? 23 : 25).minusMillis(1));
        assertThat(daily.current().count()).isOne();
        time.advance(ofMillis(1));
        assertThat(daily.current().count()).isZero();

        time.advance(ofHours(2).minusMillis(1));
        assertThat(daily.on(day).count()).isOne();
        time.advance(ofMillis(2));
        assertThat(cinnabar.call("DBSIZE").asLong()).as("the terms alone").isOne();
        assertRefused(day + " is past its retention", () -> daily.on(day).add("ann", 1));
        assertRefused(day.plusDays(2).toString(), () -> daily.on(day.plusDays(2)));
      }
    }
  }

  @OnEveryBackend
  void rollingBoardIsRightThoughNobodyWroteForDays(Store store) {
    Leaderboard recent = board(store, "recent").buildRolling(7, NEW_YORK);
    recent.addAll(tied(500, 100));
    recent.add("m1", 1e15);
    clock.advance(ofDays(3));
    recent.add("m2", 0.1);
    recent.add("m1", 0.1);
    assertThat(members(recent.top(2))).containsExactly("m1", "m2");

    clock.advance(ofDays(5));
    assertThat(Crowd.run(4, reader -> recent.top(9)))
        .containsOnly(List.of(new Standing(1, "m2", 0.1), new Standing(2, "m1", 0.1)));
    clock.advance(ofDays(2));
    assertThat(recent.count()).isZero();
    assertThat(store.keys()).hasSize(1);
  }

  @OnEveryBackend
  void rollingScoreIsRefusedIfItWouldPassTheLimitOnALaterDay(Store store) {
    Leaderboard recent = board(store, "recent").buildRolling(2, NEW_YORK);
    recent.add("ann", -(1L << 53));
    clock.advance(ofDays(1));
    assertThat(recent.add("ann", 1L << 53)).isZero();

    assertThatExceptionOfType(RefusedException.class).isThrownBy(() -> recent.add("ann", 1));
    clock.advance(ofDays(1));
    assertThat(recent.top(1)).containsExactly(new Standing(1, "ann", 0x1p53));
  }

  @Test
  void rollingBoardThatNobodyReadsStaysSmallAndThenExpires() {
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Leaderboard recent = Leaderboard.builder(cinnabar, "recent").buildRolling(2, NEW_YORK);
      for (int i = 0; i < 300; i++) {
        clock.advance(ofDays(i % 10 == 0 ? 1 : 0));
        recent.add("m" + i, 1);
      }
      String ranks = cinnabar.call("KEYS", "*.ranks").get(0).asString();
      assertThat(cinnabar.call("ZCARD", ranks).asLong()).isEqualTo(20);

      clock.advance(ofDays(2).minusMillis(1));
      assertThat(recent.count()).isEqualTo(10);
      clock.advance(ofHours(2));
      assertThat(cinnabar.call("DBSIZE").asLong()).as("the terms alone").isOne();
    }
  }

  @OnEveryBackend
  void clientThatIsStillInYesterdayLosesNothing(Store store) {
    ManualClock slow = clockAt(THURSDAY.minusDays(1));
    slow.advance(ofHours(23));
    Leaderboard behind =
        Leaderboard.builder(store.open(b -> b.clock(slow)), "recent").buildRolling(2, NEW_YORK);
    Leaderboard recent = board(store, "recent").buildRolling(2, NEW_YORK);
    recent.add("ann", 1);

    assertThat(behind.add("ann", 2)).isEqualTo(3);
    assertThat(store.keys().values())
        .allMatch(ttl -> ttl.orElse(ofDays(9)).compareTo(ofDays(2)) > 0);
    clock.advance(ofDays(1));
    assertThat(recent.top(1)).containsExactly(new Standing(1, "ann", 3));
  }

  @OnEveryBackend
  void clientWhoseClockIsDaysFastCannotDropDays(Store store) {
    Leaderboard recent = Leaderboard.builder(store.open(), "recent").buildRolling(3, NEW_YORK);
    recent.add("ann", 5);
    ManualClock wrong = new ManualClock(store.now().plus(ofDays(5)));
    Leaderboard fast =
        Leaderboard.builder(store.open(b -> b.clock(wrong)), "recent").buildRolling(3, NEW_YORK);

    for (Runnable call :
        List.<Runnable>of(fast::count, () -> fast.add("ann", 1), () -> fast.add("bob", 1))) {
      assertThatExceptionOfType(RefusedException.class)
          .isThrownBy(call::run)
          .matches(refusal -> refusal.code().equals("CLOCK"));
    }
    assertThat(recent.top(9)).containsExactly(new Standing(1, "ann", 5));
  }

  @Test
  void clientThatIsAMinuteFastIsServedAtMidnight() {
    ManualClock late = clockAt(THURSDAY.minusDays(1));
    late.advance(ofDays(1).minusMinutes(1));
    try (Engine engine = Engine.builder().clock(late).start();
        Cinnabar cinnabar = Cinnabar.builder(engine).clock(clock).open()) {
      assertThat(Leaderboard.builder(cinnabar, "recent").buildRolling(2, NEW_YORK).add("ann", 1))
          .isOne();
    }
  }

  @OnEveryBackend
  void rulesAreFoundByNameAndDefended(Store store) {
    board(store, "w")
        .lowWins()
        .buildPeriodic(CalendarPeriod.WEEK, ZoneId.of("UTC"), ofDays(1))
        .current()
        .add("ann", 1);
    board(store, "r").buildRolling(7, NEW_YORK).add("bob", 1);
    clock.advance(ofDays(2));

    Leaderboard shorter = board(store, "r").buildRolling(1, NEW_YORK);
    assertRefused("last 7 days in America/New_York", shorter::count);
    var elsewhere =
        board(store, "w").lowWins().buildPeriodic(CalendarPeriod.WEEK, NEW_YORK, ofDays(1));
    assertRefused("per week in Z", () -> elsewhere.current().add("ann", 1));
    assertRefused("367", () -> board(store, "r").buildRolling(367, NEW_YORK));
    var keptLonger =
        board(store, "w").lowWins().buildPeriodic(CalendarPeriod.WEEK, ZoneOffset.UTC, ofDays(5));
    assertThat(keptLonger.current().add("ann", 1)).isEqualTo(2);

    Cinnabar reader = store.open(builder -> builder.clock(clock));
    assertThat(Leaderboard.find(reader, "w").orElseThrow().top(9))
        .containsExactly(new Standing(1, "ann", 2));
    assertThat(Leaderboard.find(reader, "r").orElseThrow().top(9))
        .containsExactly(new Standing(1, "bob", 1));
  }
}
