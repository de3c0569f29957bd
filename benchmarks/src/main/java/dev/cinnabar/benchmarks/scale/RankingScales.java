package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;
import static java.time.ZoneOffset.UTC;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.ranking.PrefixIndex;
import dev.cinnabar.ranking.Trending;
import dev.cinnabar.time.CalendarPeriod;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

final class RankingScales {
  static final List<Scale> ALL =
      List.of(
          new Scale("Leaderboard", 1_000_000, "players", RankingScales::allTime),
          new Scale("Weekly leaderboard", 1_000_000, "players", RankingScales::weekly),
          new Scale("Rolling leaderboard", 1_000_000, "players", RankingScales::rolling),
          new Scale("Trending", 100_000, "items", RankingScales::trending),
          new Scale("PrefixIndex", 1_000_000, "terms", RankingScales::prefixIndex));

  private static final int BULK = 20_000;
  private static final int SCORES = 10_000;

  private RankingScales() {}

  private static List<Timed> allTime(Cinnabar cinnabar, int size) {
    Leaderboard board = Leaderboard.of(cinnabar, "game");
    List<Timed> calls = new ArrayList<>(fillBoard(board, size));
    calls.add(
        new Timed("around", i -> check(board.around(id(i, size), 5).size() > 5, "neighbours")));
    calls.add(
        new Timed(
            "100 friends",
            i -> check(!board.standingsOfAll(friends(i, size)).isEmpty(), "friends")));
    calls.add(
        new Timed(
            "page of 1,000",
            i -> {
              Cursor first = Cursor.first(Cursor.MAX_SIZE);
              check(!board.standings(0, SCORES / 2.0, first).items().isEmpty(), "a page");
            }));
    return calls;
  }

  private static List<Timed> weekly(Cinnabar cinnabar, int size) {
    // A fixed week, as the current one may end during the run.
    return fillBoard(
        Leaderboard.builder(cinnabar, "weekly")
            .buildPeriodic(CalendarPeriod.WEEK, UTC, Duration.ofDays(7))
            .on(LocalDate.now(UTC)),
        size);
  }

  private static List<Timed> rolling(Cinnabar cinnabar, int size) {
    return fillBoard(Leaderboard.builder(cinnabar, "recent").buildRolling(7, UTC), size);
  }

  private static List<Timed> fillBoard(Leaderboard board, int size) {
    inBulk(size, board::addAll);
    return List.of(
        new Timed("standing", i -> check(board.standing(id(i, size)).isPresent(), "a standing")),
        new Timed("top 10", i -> check(board.top(10).size() == 10, "the top")),
        new Timed("add", i -> check(board.add(id(i, size), 0.5) > 1, "a score")));
  }

  private static List<Timed> trending(Cinnabar cinnabar, int size) {
    Trending news = Trending.builder(cinnabar, "news", Duration.ofHours(6)).capacity(size).build();
    inBulk(size, news::addAll);
    return List.of(
        new Timed("add", i -> check(news.add(id(i, size), 1) > 1, "a score")),
        new Timed("add when full", i -> check(news.add("new-" + i, 2) > 1, "a score")),
        new Timed("top 10", i -> check(news.top(10).size() == 10, "the top")));
  }

  private static List<Timed> prefixIndex(Cinnabar cinnabar, int size) {
    PrefixIndex index = PrefixIndex.of(cinnabar, "names");
    inBulk(size, terms -> index.addAll(terms.keySet()));
    Cursor ten = Cursor.first(10);
    return List.of(
        new Timed(
            "10 by prefix",
            i -> check(!index.startingWith(id(i, size / 100), ten).items().isEmpty(), "terms")),
        new Timed("count", i -> check(index.count("PLAYER") == size, "the count")),
        new Timed("add", i -> check(index.add("New-" + i), "a new term")));
  }

  /** Hands over all ids, with scores of which many are equal. */
  private static void inBulk(int size, Consumer<Map<String, Integer>> store) {
    for (int from = 0; from < size; from += BULK) {
      Map<String, Integer> scores = new HashMap<>();
      for (int i = from; i < Math.min(size, from + BULK); i++) {
        scores.put("player-" + i, 1 + pick(i, SCORES));
      }
      store.accept(scores);
    }
  }

  private static List<String> friends(int call, int size) {
    return IntStream.range(0, 100).mapToObj(i -> id(call * 100 + i, size)).toList();
  }

  private static String id(int call, int size) {
    return "player-" + pick(call, size);
  }
}
