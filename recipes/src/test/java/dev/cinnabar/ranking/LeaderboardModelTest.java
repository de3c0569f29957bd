package dev.cinnabar.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import dev.cinnabar.time.CalendarPeriod;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** Every kind of board against a sorted list, made by replaying the writes that it covers. */
class LeaderboardModelTest {
  private static final int STEPS = Integer.getInteger("ranking.steps", 120);
  private static final long SEED = Long.getLong("ranking.seed", 1);

  private record Write(int day, String member, double number, DoubleBinaryOperator change) {}

  private final ManualClock clock = new ManualClock(Instant.parse("2020-12-20T12:00:00Z"));
  private final Random random = new Random(SEED);

  @OnEveryBackend
  void boardsAgreeWithTheirWrites(Store store) {
    Cinnabar cinnabar = store.open(builder -> builder.clock(clock));
    for (boolean low : new boolean[] {false, true}) {
      check(board(cinnabar, "all", low).build(), low, Integer.MAX_VALUE);
      check(board(cinnabar, "rolling", low).buildRolling(4, ZoneOffset.UTC), low, 4);
      PeriodicLeaderboard daily =
          board(cinnabar, "daily", low)
              .buildPeriodic(CalendarPeriod.DAY, ZoneOffset.UTC, Duration.ofDays(1));
      check(daily.current(), low, 1);
    }
  }

  private static LeaderboardBuilder board(Cinnabar cinnabar, String name, boolean low) {
    LeaderboardBuilder builder = Leaderboard.builder(cinnabar, name + low);
    return low ? builder.lowWins() : builder;
  }

  private void check(Leaderboard board, boolean low, int days) {
    List<Write> log = new ArrayList<>();
    int today = 0;
    for (int step = 0; step < STEPS; step++) {
      if (random.nextInt(10) == 0) {
        int passed = random.nextInt(4) == 0 ? 3 : 1;
        today += passed;
        clock.advance(Duration.ofDays(passed));
        int gone = today - days;
        log.removeIf(write -> write.day <= gone);
      }
      String member = "m" + random.nextInt(8);
      double number = random.nextInt(8) == 0 ? random.nextDouble() : random.nextInt(5) - 2;
      switch (random.nextInt(8)) {
        case 0 ->
            assertThat(board.remove(member)).isEqualTo(log.removeIf(w -> w.member.equals(member)));
        case 1 -> {
          board.set(member, number);
          log.add(new Write(today, member, number, (old, given) -> given));
        }
        case 2, 3 -> {
          log.add(new Write(today, member, number, low ? Math::min : Math::max));
          assertThat(board.keepBest(member, number)).isEqualTo(replay(log).get(member));
        }
        default -> {
          log.add(new Write(today, member, number, Double::sum));
          assertThat(board.add(member, number)).isEqualTo(replay(log).get(member));
        }
      }
      if (random.nextBoolean()) {
        checkOneRead(board, sorted(replay(log), low));
      }
    }
    assertThat(board.top(99)).isEqualTo(sorted(replay(log), low));
  }

  private void checkOneRead(Leaderboard board, List<Standing> all) {
    String member = "m" + random.nextInt(8);
    int least = random.nextInt(5) - 3;
    List<Standing> own = all.stream().filter(s -> s.member().equals(member)).toList();
    List<Standing> within =
        all.stream().filter(s -> s.score() >= least && s.score() <= least + 2).toList();
    switch (random.nextInt(6)) {
      case 0 -> assertThat(board.standing(member).stream()).isEqualTo(own);
      case 1 -> assertThat(board.count(least, least + 2)).isEqualTo(within.size());
      case 2 ->
          assertThat(
                  Page.stream(at -> board.standings(least, least + 2, new Cursor(at.token(), 2))))
              .isEqualTo(within);
      case 3 ->
          assertThat(board.around(member, 2))
              .isEqualTo(
                  all.stream()
                      .filter(s -> own.stream().anyMatch(me -> Math.abs(me.rank() - s.rank()) <= 2))
                      .toList());
      case 4 ->
          assertThat(board.standingsOfAll(List.of("m0", "m1", "m2", "m0")))
              .isEqualTo(all.stream().filter(s -> s.member().compareTo("m3") < 0).toList());
      default -> assertThat(board.top(99)).isEqualTo(all);
    }
  }

  /** The scores, in the order in which they were reached. */
  private static Map<String, Double> replay(List<Write> log) {
    Map<String, Double> scores = new LinkedHashMap<>();
    for (Write write : log) {
      Double old = scores.get(write.member);
      double score = old == null ? write.number : write.change.applyAsDouble(old, write.number);
      if (old == null || old != score) {
        scores.remove(write.member);
        scores.put(write.member, score);
      }
    }
    return scores;
  }

  private static List<Standing> sorted(Map<String, Double> scores, boolean low) {
    List<Map.Entry<String, Double>> order = new ArrayList<>(scores.entrySet());
    order.sort(Comparator.comparingDouble(entry -> low ? entry.getValue() : -entry.getValue()));
    return IntStream.range(0, order.size())
        .mapToObj(i -> new Standing(i + 1L, order.get(i).getKey(), order.get(i).getValue()))
        .toList();
  }
}
