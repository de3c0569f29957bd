package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Subjects.IDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.ranking.PrefixIndex;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.redisson.api.RLexSortedSet;
import org.redisson.api.RScoredSortedSet;
import org.redisson.api.RedissonClient;

/** Leaderboards, and terms by prefix. */
final class RankingJobs {
  private static final int PAGE = 10;

  private RankingJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        new Job<>("Add to a score", "a board of 1,024", RankingJobs::add, RankingJobs::add),
        new Job<>("Read a rank", "a board of 1,024", RankingJobs::rank, RankingJobs::rank),
        new Job<>(
            "Complete a prefix",
            "10 of 20,480 terms",
            RankingJobs::complete,
            RankingJobs::complete));
  }

  private static Predicate<String> add(Cinnabar cinnabar) {
    Leaderboard game = Leaderboard.of(cinnabar, "game");
    return id -> game.add(id, 1) > 0;
  }

  private static Predicate<String> add(RedissonClient redisson) {
    RScoredSortedSet<String> game = redisson.getScoredSortedSet("game");
    return id -> game.addScore(id, 1) > 0;
  }

  private static Predicate<String> rank(Cinnabar cinnabar) {
    Leaderboard season = Leaderboard.of(cinnabar, "season");
    IDS.forEach(id -> season.set(id, IDS.size() - Long.parseLong(id)));
    return id -> season.standing(id).orElseThrow().rank() == Long.parseLong(id) + 1;
  }

  private static Predicate<String> rank(RedissonClient redisson) {
    RScoredSortedSet<String> season = redisson.getScoredSortedSet("season");
    IDS.forEach(id -> season.add(IDS.size() - Integer.parseInt(id), id));
    return id -> season.revRank(id) == Integer.parseInt(id);
  }

  private static Predicate<String> complete(Cinnabar cinnabar) {
    PrefixIndex words = PrefixIndex.of(cinnabar, "words");
    words.addAll(terms());
    return id -> words.startingWith(id + "-", Cursor.first(PAGE)).items().size() == PAGE;
  }

  private static Predicate<String> complete(RedissonClient redisson) {
    RLexSortedSet words = redisson.getLexSortedSet("words");
    words.addAll(terms());
    return id -> words.range(id + "-", true, id + ".", false, 0, PAGE).size() == PAGE;
  }

  private static List<String> terms() {
    return IDS.stream()
        .flatMap(id -> IntStream.range(0, 2 * PAGE).mapToObj(n -> id + "-term" + n))
        .toList();
  }
}
