package dev.cinnabar.social;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The ids that two sorted sets share, whatever their slots. The smaller set drives: it is read from
 * its highest score down, a chunk at a time, and each chunk is looked up in the other. So the cost
 * does not depend on the larger set. The cursor keeps the driver, as sizes change between pages.
 */
final class Join {
  private static final int FIRST_CHUNK = 128;

  /** Bounds the time of one page, which is short if so many chunks do not fill it. */
  private static final int CHUNKS_PER_PAGE = 16;

  private record Position(int driver, Optional<Scored> after) {
    static Position parse(List<String> fields) {
      return new Position(
          Require.between("side", Integer.parseInt(fields.get(0)), 0, 1),
          Optional.of(
              new Scored(
                  fields.get(2), Require.finite("score", Double.parseDouble(fields.get(1))))));
    }
  }

  private final Kit kit;
  private final List<Key> sides;
  private final String listing;

  Join(Kit kit, Key one, Key other) {
    this.kit = kit;
    sides = List.of(one, other);
    listing = one + " " + other;
  }

  Page<String> page(Cursor cursor) {
    return cursor
        .position(listing, Position::parse)
        .or(this::start)
        .map(position -> read(position, cursor))
        .orElseGet(() -> Page.last(List.of()));
  }

  /** Empty if one of the sets is. */
  private Optional<Position> start() {
    List<Reply> sizes = kit.runAll(sides.stream().map(Side.ZCARD::on).toList());
    int smaller = sizes.get(0).asLong() <= sizes.get(1).asLong() ? 0 : 1;
    return sizes.get(smaller).asLong() == 0
        ? Optional.empty()
        : Optional.of(new Position(smaller, Optional.empty()));
  }

  private Page<String> read(Position start, Cursor cursor) {
    Key driver = sides.get(start.driver());
    Key other = sides.get(1 - start.driver());
    List<Scored> shared = new ArrayList<>();
    Optional<Scored> after = start.after();
    int size = Math.max(FIRST_CHUNK, cursor.size() + 1);
    for (int i = 0; i < CHUNKS_PER_PAGE; i++) {
      List<Scored> chunk =
          Scored.listOf(
              kit.run(
                  SortedPages.DESCENDING.call(
                      driver, NEGATIVE_INFINITY, POSITIVE_INFINITY, after, size)));
      shared.addAll(alsoIn(other, chunk));
      if (shared.size() > cursor.size()) {
        shared = shared.subList(0, cursor.size());
        after = Optional.of(shared.get(shared.size() - 1));
        break;
      }
      if (chunk.size() < size) {
        after = Optional.empty();
        break;
      }
      after = Optional.of(chunk.get(size - 1));
      size = Math.min(2 * size, Cursor.MAX_SIZE);
    }
    return new Page<>(
        shared.stream().map(Scored::id).toList(),
        after.map(last -> cursor.at(listing, start.driver(), last.score(), last.member())));
  }

  private List<Scored> alsoIn(Key key, List<Scored> members) {
    List<Scored> present = new ArrayList<>();
    if (!members.isEmpty()) {
      Reply scores =
          kit.run(Side.ZMSCORE.on(key).withAll(members.stream().map(Scored::member).toList()));
      for (int i = 0; i < members.size(); i++) {
        if (!scores.get(i).isNull()) {
          present.add(members.get(i));
        }
      }
    }
    return present;
  }
}
