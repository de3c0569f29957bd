package dev.cinnabar.console.view;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.ranking.Standing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a leaderboard.
 *
 * @param behind whether it is a rolling board that can be read only after a write has dropped its
 *     past days, which the store that was given does not allow
 */
public record Board(
    String rules, boolean behind, long count, List<Standing> standings, @Nullable String next) {
  private static final int PAGE = 50;

  public static Board of(Cinnabar store, String name, String cursor) {
    Leaderboard board =
        Leaderboard.find(store, name)
            .orElseThrow(() -> new IllegalArgumentException("There is no leaderboard " + name));
    try {
      Page<Standing> page =
          board
              .standings(new Cursor(cursor, PAGE))
              .map(each -> new Standing(each.rank(), Printable.of(each.member()), each.score()));
      return new Board(
          board.rules(),
          false,
          board.count(),
          page.items(),
          page.next().map(Cursor::token).orElse(null));
    } catch (RefusedException refusal) {
      if (!refusal.code().equals("READONLY")) {
        throw refusal;
      }
      return new Board(board.rules(), true, 0, List.of(), null);
    }
  }
}
