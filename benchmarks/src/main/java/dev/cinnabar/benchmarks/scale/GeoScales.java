package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.geo.Distance;
import dev.cinnabar.geo.Nearby;
import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.geo.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

final class GeoScales {
  static final List<Scale> ALL =
      List.of(new Scale("Places", 1_000_000, "places", GeoScales::places));

  private static final Distance WALK = Distance.ofKilometers(1);
  private static final Distance WORLD = Distance.ofKilometers(20_000);

  private GeoScales() {}

  private static List<Timed> places(Cinnabar cinnabar, int size) {
    Places places = Places.of(cinnabar, "shops");
    Map<String, Position> all = new HashMap<>();
    for (int place = 0; place < size; place++) {
      all.put(id(place), position(place));
    }
    places.putAll(all);
    Searches searches = new Searches(places, size);
    return List.of(
        new Timed(
            "position",
            i -> {
              int place = pick(i, size);
              check(places.position(id(place)).orElseThrow().equals(position(place)), "a position");
            }),
        searches.timed("nearest 10 within 1 km", 10, search -> search.within(WALK)),
        searches.timed("nearest 10 in a box of 1 km", 10, search -> search.withinBox(WALK, WALK)),
        searches.timed("nearest 10 within 20,000 km", 10, search -> search.within(WORLD)),
        searches.timed("nearest 1,000 within 20,000 km", 1000, search -> search.within(WORLD)),
        searches.timed(
            "nearest 10 of one in 100",
            10,
            search -> search.filter(p -> p.distance().meters() == 0 || p.id().endsWith("00"))),
        new Timed(
            "move", i -> check(!places.put(id(pick(i, size)), position(size + i)), "a move")));
  }

  /** Searches from where a place is, which must so come first. */
  private record Searches(Places places, int size) {
    Timed timed(String name, int limit, UnaryOperator<Search> terms) {
      return new Timed(
          name,
          i -> {
            int place = pick(i, size);
            List<Nearby> found = places.nearest(terms.apply(Search.from(position(place))), limit);
            check(found.get(0).id().equals(id(place)), "the nearest place");
          });
    }
  }

  /** In about 220 by 220 km, to the six decimals that devices report. */
  private static Position position(int place) {
    SplittableRandom random = new SplittableRandom(place);
    return Position.latitude(random.nextInt(47_000_000, 49_000_000) / 1e6)
        .longitude(random.nextInt(1_000_000, 4_000_000) / 1e6);
  }

  private static String id(int place) {
    return "shop-" + place;
  }
}
