package dev.cinnabar.ranking;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Members in the order of their scores.
 *
 * <pre>{@code
 * var game = Leaderboard.of(cinnabar, "game");
 * game.add("ann", 10);
 * List<Standing> top = game.top(10), near = game.around("ann", 2);
 * }</pre>
 *
 * <p>Ranks start at 1. Of equal scores the first to get there leads, and a write that leaves a
 * score as it was keeps its place. Whole scores are exact from -2^53 to 2^53, and none may lie
 * beyond. A board's {@link #rules} are stored with its first write, and a client that has others
 * gets an {@link IllegalArgumentException} from its calls.
 */
public final class Leaderboard {
  private static final long MAX_RANK = 1L << 52;

  private final BoardSteps steps;

  Leaderboard(BoardSteps steps) {
    this.steps = steps;
  }

  /** A board of all time, on which the highest score wins. */
  public static Leaderboard of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static LeaderboardBuilder builder(Cinnabar cinnabar, String name) {
    return new LeaderboardBuilder(cinnabar.kit("leaderboard", name));
  }

  /**
   * The board of this name with whatever rules it was created with, or empty if it was never
   * written to. Of a periodic board, it is the {@link PeriodicLeaderboard#current current} one.
   */
  public static Optional<Leaderboard> find(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).buildAsStored();
  }

  /** Such as {@code high wins}, or {@code low wins, per week in Europe/Paris}. */
  public String rules() {
    return steps.rules();
  }

  /**
   * Adds an amount, which may be negative, and returns the new score. A new member starts at 0.
   *
   * @throws RefusedException if the score would pass ±2^53. It stays as it was
   */
  public double add(String member, Number amount) {
    return steps.write("add", member, amount);
  }

  /**
   * Adds to any number of members, in the map's order. Each addition is atomic, but the whole is
   * not: if the store fails or refuses one, others may have been applied.
   */
  public void addAll(Map<String, ? extends Number> amounts) {
    steps.writeAll("add", amounts);
  }

  public void set(String member, Number score) {
    steps.write("set", member, score);
  }

  /** Replaces any number of scores, as {@link #addAll} adds to them. */
  public void setAll(Map<String, ? extends Number> scores) {
    steps.writeAll("set", scores);
  }

  /** Takes the score if it is the member's first or beats its own, and returns the best. */
  public double keepBest(String member, Number score) {
    return steps.write("best", member, score);
  }

  /** Tells whether the member was on the board. */
  public boolean remove(String member) {
    return steps.remove(member);
  }

  /** Removes all members. The rules stay. */
  public void clear() {
    steps.clear();
  }

  public long count() {
    return count(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** How many members have a score from {@code least} to {@code most}, both included. */
  public long count(double least, double most) {
    Scores.requireRange(least, most);
    return steps.count(least, most);
  }

  /** The leaders, at most 1,000. */
  public List<Standing> top(int count) {
    return fromRank(1, count);
  }

  /** Up to 1,000 members, from a rank on. For numbered pages. */
  public List<Standing> fromRank(long rank, int count) {
    Require.between("The rank", rank, 1, MAX_RANK);
    Require.between("The count", count, 0, Cursor.MAX_SIZE);
    return count == 0 ? List.of() : steps.ranks(rank - 1, rank + count - 2);
  }

  public Optional<Standing> standing(String member) {
    return steps.standing(member);
  }

  /** A member between those just ahead and behind, or nothing if it is not on the board. */
  public List<Standing> around(String member, int eachSide) {
    return steps.around(member, Require.between("eachSide", eachSide, 0, Cursor.MAX_SIZE / 2));
  }

  /**
   * The standings of any number of members, such as a player's friends, best first. Ranks are those
   * on the whole board, and who is not on it is left out. Up to 64 are read at one moment.
   */
  public List<Standing> standingsOfAll(Collection<String> members) {
    return steps.standings(members.stream().distinct().toList()).stream()
        .sorted(Comparator.comparingLong(Standing::rank))
        .toList();
  }

  /** All members, best first. One whose score does not change meanwhile comes exactly once. */
  public Page<Standing> standings(Cursor cursor) {
    return standings(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, cursor);
  }

  /** The members with a score from {@code least} to {@code most}, both included, best first. */
  public Page<Standing> standings(double least, double most, Cursor cursor) {
    Scores.requireRange(least, most);
    return steps.page(least, most, cursor);
  }
}
