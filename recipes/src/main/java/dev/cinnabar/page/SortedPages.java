package dev.cinnabar.page;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.util.List;
import java.util.Optional;

/**
 * Reads a sorted set in pages. A cursor holds the score and name of its page's last member, and not
 * a rank, so pages neither skip nor repeat while others are added or removed, that member included.
 * A page costs O(log n + size), or O(log² n + size) if that member has gone from among many ties.
 */
public enum SortedPages {
  ASCENDING(""),
  DESCENDING("REV");

  private static final Step PAGE = Step.readScript(SortedPages.class, "sorted-page.lua");

  private final String direction;

  SortedPages(String direction) {
    this.direction = direction;
  }

  public Page<Scored> read(Kit kit, Key key, Cursor cursor) {
    return read(kit, key, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, cursor);
  }

  /** The members with scores from {@code least} to {@code most}, both included. */
  public Page<Scored> read(Kit kit, Key key, double least, double most, Cursor cursor) {
    String listing = key.name() + direction;
    Call call = call(key, least, most, lastSeen(listing, cursor), cursor.size() + 1);
    return pageOf(Scored.listOf(kit.run(call)), listing, cursor);
  }

  /** For listings over several keys: a call whose reply {@link Scored#listOf} reads. */
  public Call call(Key key, double least, double most, Optional<Scored> after, int count) {
    Call call = PAGE.on(key);
    return after
        .map(last -> call.with(direction, least, most, count, last.score(), last.member()))
        .orElseGet(() -> call.with(direction, least, most, count));
  }

  /** The member that a cursor from {@link #pageOf} stands on. */
  public static Optional<Scored> lastSeen(String listing, Cursor cursor) {
    return cursor.position(
        listing,
        at -> new Scored(at.get(1), Require.finite("score", Double.parseDouble(at.get(0)))));
  }

  /** Cuts a page from members in order. Ask for one more than its size, to learn if more follow. */
  public static Page<Scored> pageOf(List<Scored> members, String listing, Cursor cursor) {
    if (members.size() <= cursor.size()) {
      return Page.last(members);
    }
    Scored last = members.get(cursor.size() - 1);
    return new Page<>(
        members.subList(0, cursor.size()),
        Optional.of(cursor.at(listing, last.score(), last.member())));
  }
}
