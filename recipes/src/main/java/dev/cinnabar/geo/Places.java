package dev.cinnabar.geo;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Things with a position, such as shops or riders, and searches for the nearest.
 *
 * <pre>{@code
 * var shops = Places.of(cinnabar, "shops");
 * shops.put("bakery", Position.latitude(48.8584).longitude(2.2945));
 * List<Nearby> three = shops.nearest(Search.from(here).within(Distance.ofKilometers(3)), 3);
 * }</pre>
 *
 * <p>Positions are kept exactly, and may lie anywhere from pole to pole. Searches give the nearest
 * first, and equally near places by id. One that has to read many places takes several steps, and
 * may miss a place that moves meanwhile.
 */
public final class Places {
  private static final Step PUT = Step.writeScript(Places.class, "put.lua");

  /** A step of its own, so that single puts never travel with these heavier calls. */
  private static final Step PUT_MANY = Step.writeScript(Places.class, "put.lua");

  private static final Step REMOVE = Step.writeScript(Places.class, "remove.lua");
  private static final Step POSITIONS = Step.readScript(Places.class, "positions.lua");
  private static final Step COUNT = Step.readScript(Places.class, "count.lua");
  private static final int PLACES_PER_STEP = 128;

  /** Where a page ended. It keeps the center, which a search from a moving place would lose. */
  private record Bookmark(Position center, Nearby last) {
    static Bookmark parse(List<String> fields) {
      Position center = Position.fromStored(fields.get(0));
      Distance distance = new Distance(Double.parseDouble(fields.get(1)));
      return new Bookmark(center, new Nearby(fields.get(2), center, distance));
    }
  }

  private final Kit kit;
  private final PlaceKeys keys;
  private final long lifetimeMillis;
  private final EvictionCheck eviction;

  private Places(Builder choices) {
    kit = choices.kit;
    lifetimeMillis = choices.lifetime.toMillis();
    eviction =
        lifetimeMillis == 0
            ? EvictionCheck.ofLastingKeys(kit, choices.allowEviction)
            : EvictionCheck.ofExpiringKeys(kit, choices.allowEviction);
    keys = PlaceKeys.of(kit);
  }

  /** Places that stay until they are removed. */
  public static Places of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name) {
    return new Builder(cinnabar.kit("places", name));
  }

  /** Adds or moves a place, and tells whether it had no position before. */
  public boolean put(String id, Position position) {
    return put(PUT, List.of(Map.entry(id, position))) == 1;
  }

  /**
   * Puts any number of places, and tells how many had no position before. If the store fails it,
   * some may have been put, and it is safe to repeat.
   */
  public long putAll(Map<String, Position> places) {
    List<Map.Entry<String, Position>> checked =
        places.entrySet().stream()
            .map(place -> Map.entry(place.getKey(), place.getValue()))
            .toList();
    long added = 0;
    for (List<Map.Entry<String, Position>> portion : Portions.of(checked, PLACES_PER_STEP)) {
      added += put(PUT_MANY, portion);
    }
    return added;
  }

  /** Removes a place, and tells whether it had a position. */
  public boolean remove(String id) {
    return removeAll(List.of(id)) == 1;
  }

  /** Removes any number of places, and tells how many had a position. */
  public long removeAll(Collection<String> ids) {
    long removed = 0;
    for (List<String> portion : Portions.of(ids, PLACES_PER_STEP)) {
      removed += runOn(REMOVE, portion).asLong();
    }
    return removed;
  }

  public Optional<Position> position(String id) {
    return Optional.ofNullable(positionsOfAll(List.of(id)).get(id));
  }

  /** The positions of those of any number of places that have one, in the order given. */
  public Map<String, Position> positionsOfAll(Collection<String> ids) {
    Map<String, Position> positions = new LinkedHashMap<>();
    for (List<String> portion : Portions.of(ids, PLACES_PER_STEP)) {
      Reply stored = runOn(POSITIONS, portion);
      for (int i = 0; i < portion.size(); i++) {
        if (!stored.get(i).isNull()) {
          positions.put(portion.get(i), Position.fromStored(stored.get(i).asString()));
        }
      }
    }
    return Collections.unmodifiableMap(positions);
  }

  public Optional<String> geohash(String id) {
    return position(id).map(Position::geohash);
  }

  /** The distance between two places, if both have a position. */
  public Optional<Distance> distance(String one, String other) {
    Map<String, Position> both = positionsOfAll(List.of(one, other));
    return Optional.ofNullable(both.get(one))
        .flatMap(from -> Optional.ofNullable(both.get(other)).map(from::distanceTo));
  }

  public long count() {
    return kit.run(keys.call(COUNT)).asLong();
  }

  /** The nearest places that a search finds, at most 1,000. For more, use {@link #search}. */
  public List<Nearby> nearest(Search search, int limit) {
    Require.between("The limit", limit, 0, Cursor.MAX_SIZE);
    return new NearestFirst(kit, keys, search, search.center, null).find(limit);
  }

  /** All that a search finds, in pages. They keep the first page's center. */
  public Page<Nearby> search(Search search, Cursor cursor) {
    String listing = keys.cells() + " " + search.center + " " + search.place + " " + search.area;
    NearestFirst run =
        cursor
            .position(listing, Bookmark::parse)
            .map(mark -> new NearestFirst(kit, keys, search, mark.center, mark.last))
            .orElseGet(() -> new NearestFirst(kit, keys, search, search.center, null));
    List<Nearby> found = run.find(cursor.size() + 1);
    if (found.size() <= cursor.size()) {
      return Page.last(found);
    }
    Nearby last = found.get(cursor.size() - 1);
    String center = requireNonNull(run.center()).stored();
    return new Page<>(
        found.subList(0, cursor.size()),
        Optional.of(cursor.at(listing, center, last.distance().meters(), last.id())));
  }

  private long put(Step step, List<Map.Entry<String, Position>> places) {
    List<Object> args = new ArrayList<>(List.of(lifetimeMillis));
    for (Map.Entry<String, Position> place : places) {
      args.add(Escapes.escape(place.getKey()));
      args.add(place.getValue().stored());
      args.add(place.getValue().score());
    }
    eviction.require();
    return kit.run(keys.call(step).withAll(args)).asLong();
  }

  private Reply runOn(Step step, List<String> ids) {
    return kit.run(keys.call(step).withAll(ids.stream().map(Escapes::escape).toList()));
  }

  /** The choices for places. A bad one is refused at once. */
  public static final class Builder {
    private final Kit kit;
    private Duration lifetime = Duration.ZERO;
    private boolean allowEviction;

    private Builder(Kit kit) {
      this.kit = kit;
    }

    /**
     * A position that this client puts goes stale so long afterwards, by the server's clock. From
     * then on the place is absent for every call of every client.
     */
    public Builder expireAfterWrite(Duration time) {
      lifetime = Require.lifetime("expireAfterWrite", time);
      return this;
    }

    /** Accepts a store whose {@code maxmemory-policy} may evict the positions or their index. */
    public Builder allowEviction() {
      allowEviction = true;
      return this;
    }

    public Places build() {
      return new Places(this);
    }
  }
}
