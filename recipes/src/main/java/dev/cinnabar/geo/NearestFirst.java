package dev.cinnabar.geo;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Search}.
 *
 * <p><b>Promise.</b> It finds what a comparison with every place would find, anywhere on Earth, and
 * no step does more than a fixed amount of work. {@code GEOSEARCH} reads all that lies in and about
 * its area in one command, whatever the limit, and its map ends at 85 degrees.
 *
 * <p><b>Method.</b> Places are sorted by geohash, so each cell of a quadtree over the map is one
 * range of them. The step, {@code search.lua}, takes the nearest cell that is still closed, and
 * reads it if it holds few places, or else splits it in four. When it has enough places or has
 * spent its budget, it returns them with the cells that it left closed, each with the least
 * distance that a place in it could have. A place that is nearer than all closed cells is next in
 * order. While more are needed, the nearest closed cells go back to the step.
 *
 * <p>Measuring in Lua is costly, so a search for a few places first reads its {@link Vicinity}.
 * That usually holds them all, and otherwise the cells are opened from its edge on.
 *
 * <p><b>Cost.</b> A few cells for each level of the tree below the area's size, and a few places
 * for each one that is found or that the filter rejects.
 */
final class NearestFirst {
  private static final Step SEARCH = Step.readScript(NearestFirst.class, "search.lua");
  private static final int CELLS_PER_STEP = 16;
  static final Comparator<Nearby> ORDER =
      Comparator.comparing(Nearby::distance).thenComparing(Nearby::id);

  private final Kit kit;
  private final PlaceKeys keys;
  private final Search search;
  private final @Nullable Nearby after;
  private final Queue<Nearby> candidates = new PriorityQueue<>(ORDER);

  /** Only the step looks into a cell, except at the distance that it starts with. */
  private final Queue<byte[]> closed =
      new PriorityQueue<>(Comparator.comparingDouble(NearestFirst::metersTo));

  private @Nullable Position center;

  /** All places that are nearer than this have been seen. */
  private double covered;

  /**
   * @param center null if the first step is to look up that of the search's place
   * @param after the last place of the page before, of which only the distance and id count
   */
  NearestFirst(
      Kit kit, PlaceKeys keys, Search search, @Nullable Position center, @Nullable Nearby after) {
    this.kit = kit;
    this.keys = keys;
    this.search = search;
    this.center = center;
    this.after = after;
    covered = after == null ? 0 : after.distance().meters();
  }

  /** Null if the search is from a place that has none. */
  @Nullable Position center() {
    return center;
  }

  List<Nearby> find(int limit) {
    // A place that moves between two steps may be read in both.
    Map<String, Nearby> found = new LinkedHashMap<>();
    int wanted = search.place == null ? limit : limit + 1;
    // The block is larger than its circle, so places that lie at random seldom fall short by more.
    int expected = wanted + 1 + (int) Math.sqrt(wanted);
    while (after == null && expected <= Vicinity.MOST_EXPECTED) {
      Vicinity vicinity = Vicinity.read(kit, keys, search, center, expected);
      if (vicinity == null || findIn(vicinity, limit, found)) {
        return List.copyOf(found.values());
      }
      if (vicinity.meters <= covered) {
        break;
      }
      covered = vicinity.meters;
      expected *= 3;
    }
    findInCells(wanted - found.size(), limit, found);
    return List.copyOf(found.values());
  }

  /** Tells whether that was all there is to do. */
  private boolean findIn(Vicinity vicinity, int limit, Map<String, Nearby> found) {
    center = vicinity.center;
    while (found.size() < limit) {
      Nearby next = vicinity.next();
      if (next == null) {
        return vicinity.meters > search.area.reach();
      }
      if (isSought(vicinity.center, next) && search.filter.test(next)) {
        found.putIfAbsent(next.id(), next);
      }
    }
    return true;
  }

  private void findInCells(int wanted, int limit, Map<String, Nearby> found) {
    open(wanted);
    while (found.size() < limit && !(candidates.isEmpty() && closed.isEmpty())) {
      if (isNextKnown()) {
        Nearby next = candidates.remove();
        if (search.filter.test(next)) {
          found.putIfAbsent(next.id(), next);
        }
      } else {
        wanted = Math.min(wanted * 4, Short.MAX_VALUE);
        open(wanted);
      }
    }
  }

  private boolean isNextKnown() {
    return !candidates.isEmpty()
        && (closed.isEmpty()
            || candidates.element().distance().meters() < metersTo(closed.element()));
  }

  private void open(int wanted) {
    List<Object> args = new ArrayList<>();
    args.add(center == null ? "" : center.stored());
    args.add(search.place == null ? "" : Escapes.escape(search.place));
    args.add(search.area.toString());
    args.add(covered);
    args.add(wanted);
    for (int i = 0; i < CELLS_PER_STEP && !closed.isEmpty(); i++) {
      args.add(closed.remove());
    }
    Reply reply = kit.run(keys.call(SEARCH).withAll(args));
    if (!reply.isNull()) {
      Position from = Position.fromStored(reply.get(0).asString());
      center = from;
      reply.get(1).asStrings().forEach(member -> consider(from, member));
      reply.get(2).asList().forEach(cell -> closed.add(cell.asBytes()));
    }
  }

  private void consider(Position from, String member) {
    int space = member.lastIndexOf(' ');
    Position position = Position.fromStored(member.substring(0, space));
    String id = Escapes.unescape(member.substring(space + 1));
    Nearby place = new Nearby(id, position, from.distanceTo(position));
    if (isSought(from, place) && (after == null || ORDER.compare(place, after) > 0)) {
      candidates.add(place);
    }
  }

  private boolean isSought(Position from, Nearby place) {
    return place.distance().meters() >= covered
        && !place.id().equals(search.place)
        && search.area.holds(from, place);
  }

  private static double metersTo(byte[] cell) {
    return ByteBuffer.wrap(cell).getDouble();
  }
}
