package dev.cinnabar.ranking;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LeaderboardTest {
  private static final long LIMIT = 1L << 53;

  static List<String> members(List<Standing> standings) {
    return standings.stream().map(Standing::member).toList();
  }

  /** Members "m0", "m1" and so on, in that order, each with this score. */
  static Map<String, Integer> tied(int count, int score) {
    Map<String, Integer> scores = new LinkedHashMap<>();
    IntStream.range(0, count).forEach(i -> scores.put("m" + i, score));
    return scores;
  }

  static void assertRefused(String naming, ThrowingCallable call) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(naming);
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var game = Leaderboard.of(cinnabar, "game");
    game.add("ann", 10);
    game.add("bob", 10); // second, as Ann got there first
    List<Standing> top = game.top(10), near = game.around("ann", 2);
    Optional<Standing> mine = game.standing("ann"); // rank(), member(), score()
    List<Standing> friends = game.standingsOfAll(List.of("bob", "eve"));
    Page<Standing> silver = game.standings(10, 99, Cursor.first(50));

    var laps = Leaderboard.builder(cinnabar, "laps").lowWins().build();
    double best = laps.keepBest("ann", 61.5);

    assertThat(top).containsExactly(new Standing(1, "ann", 10), new Standing(2, "bob", 10));
    assertThat(near).isEqualTo(top).isEqualTo(silver.items());
    assertThat(mine).hasValue(top.get(0));
    assertThat(friends).containsExactly(top.get(1));
    assertThat(best).isEqualTo(61.5);
  }

  @OnEveryBackend
  void ranksStartAtOneAndAroundStopsAtTheEnds(Store store) {
    Leaderboard game = Leaderboard.of(store.open(), "game");
    game.setAll(Map.of("a", 50, "b", 40, "c", 30, "d", 20, "e", 10));

    assertThat(members(game.around("a", 1))).containsExactly("a", "b");
    assertThat(game.around("c", 1)).extracting(Standing::rank).containsExactly(2L, 3L, 4L);
    assertThat(members(game.around("e", 1))).containsExactly("d", "e");
    assertThat(game.around("nobody", 1)).isEmpty();
    assertThat(game.top(0)).isEmpty();
    assertThat(members(game.fromRank(4, 10))).containsExactly("d", "e");
    assertThat(game.fromRank(1L << 52, 10)).isEmpty();
    assertThat(game.count(20, 40)).isEqualTo(3);
  }

  @OnEveryBackend
  void ofEqualScoresTheFirstToGetThereLeads(Store store) {
    Cinnabar cinnabar = store.open();
    Leaderboard low = Leaderboard.builder(cinnabar, "low").lowWins().build();
    for (Leaderboard board : List.of(Leaderboard.of(cinnabar, "high"), low)) {
      board.add("a", 4);
      board.add("m", 7);
      board.set("z", 7);
      board.add("a", 3);
      board.set("m", 7);
      board.add("m", 0);
      board.keepBest("z", 7);
      assertThat(members(board.top(3))).containsExactly("m", "z", "a");
    }
  }

  @OnEveryBackend
  void wholeScoresAreExactUpToTheLimitAndRefusedPastIt(Store store) {
    Leaderboard game = Leaderboard.of(store.open(), "game");
    for (long sign : new long[] {1, -1}) {
      game.set("late", sign * (LIMIT - 1));
      game.set("early", sign * LIMIT);
      assertThat(game.add("late", sign)).isEqualTo((double) (sign * LIMIT));

      assertThatExceptionOfType(RefusedException.class)
          .isThrownBy(() -> game.add("early", sign))
          .withMessageContaining("early is " + sign * LIMIT);
      assertRefused("" + sign * (LIMIT + 1), () -> game.set("early", sign * (LIMIT + 1)));
      assertThat(members(game.top(2))).containsExactly("early", "late");
      assertThat((long) game.add("early", -sign)).isEqualTo(sign * (LIMIT - 1));
    }
  }

  @OnEveryBackend
  void pagesNeitherSkipNorRepeatWhileOthersMove(Store store) {
    Leaderboard game = Leaderboard.of(store.open(), "game");
    game.addAll(tied(25, 1));

    List<String> seen = new ArrayList<>();
    Optional<Cursor> cursor = Optional.of(Cursor.first(10));
    while (cursor.isPresent()) {
      Page<Standing> page = game.standings(cursor.get());
      seen.addAll(members(page.items()));
      game.add(seen.get(seen.size() - 1), 5);
      game.add("newcomer" + seen.size(), 2);
      cursor = page.next();
    }
    assertThat(seen).containsExactlyElementsOf(tied(25, 1).keySet());
  }

  @OnEveryBackend
  void anyStringIsANameAndAMember(Store store) {
    Cinnabar cinnabar = store.open();
    List<String> ids = new ArrayList<>(AwkwardIds.ALL);
    ids.addAll(List.of("", ":stamp", "a\r\nb", "%s"));
    for (String name : AwkwardIds.ALL) {
      Leaderboard game = Leaderboard.of(cinnabar, name);
      Map<String, Integer> ones = new LinkedHashMap<>();
      ids.forEach(id -> ones.put(id, 1));
      game.addAll(ones);

      assertThat(members(game.top(100))).isEqualTo(ids);
      assertThat(game.standingsOfAll(ids)).isEqualTo(game.top(100)).allMatch(s -> s.score() == 1);
    }
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousand(Store store) {
    Leaderboard game = Leaderboard.of(store.open(), "game");
    Map<String, Integer> scores = tied(20_000, 3);
    game.addAll(scores);

    List<Standing> all = game.standingsOfAll(scores.keySet());
    assertThat(members(all)).isEqualTo(List.copyOf(scores.keySet()));
    assertThat(Page.stream(game::standings).toList()).isEqualTo(all);
  }

  @OnEveryBackend
  void additionsFromManyClientsAllCount(Store store) {
    List<Leaderboard> clients =
        List.of(Leaderboard.of(store.open(), "game"), Leaderboard.of(store.open(), "game"));
    Crowd.run(
        8,
        thread ->
            IntStream.range(0, 40)
                .mapToDouble(i -> clients.get(thread % 2).add("m" + i % 4, 1))
                .sum());

    assertThat(clients.get(0).top(10)).hasSize(4).allMatch(standing -> standing.score() == 80);
  }

  @OnEveryBackend
  void anEmptiedBoardLeavesOnlyItsRules(Store store) {
    Leaderboard game = Leaderboard.of(store.open(), "game");
    assertThat(game.top(1)).isEmpty();
    assertThat(store.keys()).isEmpty();

    game.addAll(tied(2, 1));
    assertThat(List.of(game.remove("m0"), game.remove("m0"), game.remove("m1")))
        .containsExactly(true, false, true);
    assertThat(store.keys().keySet()).singleElement().asString().endsWith(".terms");

    game.addAll(tied(2, 1));
    game.clear();
    assertThat(store.keys()).hasSize(1);
  }

  @OnEveryBackend
  void clientWithOtherRulesIsRefusedAndOneWithNoneFindsThem(Store store) {
    Cinnabar other = store.open();
    Leaderboard wrong = Leaderboard.of(other, "laps");
    assertThat(wrong.count()).isZero();
    assertThat(Leaderboard.find(other, "laps")).isEmpty();
    Leaderboard.builder(store.open(), "laps").lowWins().build().setAll(Map.of("a", 1, "b", 2));

    assertRefused("'high wins', but laps was created with 'low wins'", () -> wrong.top(1));
    assertRefused("low wins", () -> wrong.add("c", 1));
    assertRefused("low wins", wrong::clear);
    Leaderboard found = Leaderboard.find(other, "laps").orElseThrow();
    assertThat(found.rules()).isEqualTo("low wins");
    assertThat(members(found.top(3))).containsExactly("a", "b");
  }

  @Test
  void additionWhoseReplyIsLostIsAppliedOnce() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      Leaderboard game = Leaderboard.of(redis.open(b -> b.timeout(Duration.ofMinutes(1))), "game");
      game.add("player", 1);
      redis.proxy().dropNextReplyTo("player");

      assertThat(game.add("player", 10)).isEqualTo(11);
      assertThat(game.top(2)).containsExactly(new Standing(1, "player", 11));
      assertThat(redis.proxy().droppedReplies()).isOne();
    }
  }

  @Test
  void badInputIsRefusedByValueAndChangesNothing() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Leaderboard game = Leaderboard.of(cinnabar, "game");
      game.addAll(tied(3, 1));
      Cursor second = game.standings(Cursor.first(1)).next().orElseThrow();

      assertRefused("NaN", () -> game.add("a", NaN));
      assertRefused("Infinity", () -> game.keepBest("a", Double.POSITIVE_INFINITY));
      assertRefused("18446744073709551616", () -> game.set("a", BigInteger.TWO.pow(64)));
      assertRefused("NaN", () -> game.addAll(Map.of("a", 1, "b", NaN, "c", 1)));
      assertRefused("NaN to 1.0", () -> game.count(NaN, 1));
      assertRefused("2.0 to 1.0", () -> game.standings(2, 1, Cursor.first(1)));
      assertRefused("-1", () -> game.top(-1));
      assertRefused("1001", () -> game.top(1001));
      assertRefused("501", () -> game.around("a", 501));
      assertRefused("rank is 0", () -> game.fromRank(0, 1));
      assertRefused("forged", () -> game.standings(new Cursor("forged", 1)));
      assertRefused(second.token(), () -> game.standings(0, 5, second));
      assertRefused(second.token(), () -> Leaderboard.of(cinnabar, "other").standings(second));
      assertThat(game.count()).isEqualTo(3);
    }
  }
}
