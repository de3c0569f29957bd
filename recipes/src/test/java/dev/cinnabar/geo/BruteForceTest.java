package dev.cinnabar.geo;

import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toRadians;
import static java.time.Duration.ofSeconds;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Searches against a comparison with every place. {@code -Dgeo.searches=N} makes it longer. */
class BruteForceTest {
  private static final int SEARCHES = Integer.getInteger("geo.searches", 120);
  private static final double EARTH_RADIUS = 6372797.560856;

  /** The poles, the date line, the end of Redis's map, the largest cells' corner, and antipodes. */
  private static final double[][] HOT_SPOTS = {
    {90, 0}, {-90, 0}, {0, 180}, {71, -180}, {85.05, 30}, {0, 0}, {48.9, 2.3}, {-48.9, -177.7}
  };

  private final Random random = new Random(Long.getLong("geo.seed", 17));
  private final Map<String, Position> model = new HashMap<>();

  /** From centimeters to half the globe away from a hot spot, and sometimes right on it. */
  private Position somewhere() {
    double[] spot = HOT_SPOTS[random.nextInt(HOT_SPOTS.length)];
    double spread = random.nextInt(12) == 0 ? 0 : Math.pow(10, random.nextDouble(-7, 2));
    double latitude = spot[0] + random.nextGaussian() * spread;
    double longitude = spot[1] + random.nextGaussian() * (Math.abs(spot[0]) == 90 ? 200 : spread);
    return Position.latitude(Math.toDegrees(Math.atan2(sin(toRadians(latitude)), cosOf(latitude))))
        .longitude(Math.IEEEremainder(longitude, 360));
  }

  private static double cosOf(double degrees) {
    return Math.abs(cos(toRadians(degrees)));
  }

  private Distance someDistance() {
    return Distance.ofMeters(Math.pow(10, random.nextDouble(-1, 7.7)));
  }

  private List<Nearby> byBruteForce(Position center, Predicate<Nearby> wanted) {
    return model.entrySet().stream()
        .map(p -> new Nearby(p.getKey(), p.getValue(), center.distanceTo(p.getValue())))
        .filter(wanted)
        .sorted(comparing(Nearby::distance).thenComparing(Nearby::id))
        .toList();
  }

  private static boolean inBox(Position center, Position place, Distance width, Distance height) {
    double northward = EARTH_RADIUS * toRadians(place.latitude() - center.latitude());
    double chord =
        cosOf(place.latitude()) * sin(toRadians(place.longitude() - center.longitude()) / 2);
    return Math.abs(northward) <= height.meters() / 2
        && Math.abs(2 * EARTH_RADIUS * Math.asin(chord)) <= width.meters() / 2;
  }

  private Places filled(Store store, int size) {
    Places places = Places.of(store.open(), "places");
    for (int i = 0; i < size; i++) {
      model.put("p" + i, somewhere());
    }
    places.putAll(model);
    return places;
  }

  @OnEveryBackend
  void circlesAndBoxesAgreeAtThePolesAndAcrossTheDateLine(Store store) {
    Places places = filled(store, 2500);
    for (int i = 0; i < SEARCHES; i++) {
      String from = random.nextBoolean() ? "p" + random.nextInt(model.size()) : "nowhere";
      Position center = model.getOrDefault(from, somewhere());
      Distance one = someDistance();
      Distance other = someDistance();
      int oneIn = random.nextInt(4) == 0 ? 20 : 1;
      Predicate<Nearby> filter = place -> place.id().hashCode() % oneIn == 0;
      Search search = (model.containsKey(from) ? Search.from(from) : Search.from(center));
      Predicate<Nearby> inArea = place -> true;
      if (i % 5 < 2) {
        search = search.within(one);
        inArea = place -> place.distance().meters() <= one.meters();
      } else if (i % 5 < 4) {
        search = search.withinBox(one, other);
        inArea = place -> inBox(center, place.position(), one, other);
      }
      int limit = (int) Math.pow(1000, random.nextDouble());
      List<Nearby> all = byBruteForce(center, inArea.and(filter).and(p -> !p.id().equals(from)));

      assertThat(places.nearest(search.filter(filter), limit))
          .as("search %d from %s, %s by %s", i, center, one, other)
          .isEqualTo(all.subList(0, Math.min(limit, all.size())));
    }
  }

  /** Evenly filled towns, whose searches mostly end in the vicinity, and otherwise at its edge. */
  @OnEveryBackend
  void nearestFewAgreeInTownsAndAtTheirEdges(Store store) {
    Places places = Places.of(store.open(), "places");
    double[][] towns = {{48.8, 2.3}, {-0.05, -0.05}, {-70, 179.9}};
    for (int i = 0; i < 3000; i++) {
      model.put("p" + i, near(towns[i % towns.length], 0));
    }
    places.putAll(model);
    for (int i = 0; i < SEARCHES * 2; i++) {
      Position center = near(towns[i % towns.length], 0.01);
      Distance radius = Distance.ofMeters(random.nextInt(3000));
      int oneIn = 1 + random.nextInt(3);
      List<Nearby> tested = new ArrayList<>();
      Predicate<Nearby> filter = place -> place.id().hashCode() % oneIn == 0;
      int limit = 1 + random.nextInt(60);

      List<Nearby> found =
          places.nearest(
              Search.from(center).within(radius).filter(tested::add).filter(filter), limit);

      List<Nearby> all = byBruteForce(center, place -> place.distance().compareTo(radius) <= 0);
      assertThat(found).isEqualTo(all.stream().filter(filter).limit(limit).toList());
      assertThat(tested).isEqualTo(all.subList(0, tested.size()));
    }
  }

  private Position near(double[] corner, double margin) {
    return Position.latitude(corner[0] + random.nextDouble(-margin, 0.1 + margin))
        .longitude(Math.IEEEremainder(corner[1] + random.nextDouble(-margin, 0.2 + margin), 360));
  }

  @Test
  void scoreHalvesTheMapAlsoRightBesideTheEdgeOfACell() {
    for (int i = 0; i < 20_000; i++) {
      double edge = random.nextInt(1 << 26) * 180.0 / (1 << 26) - 90;
      double degrees = i % 3 == 0 ? edge : i % 3 == 1 ? Math.nextDown(edge) : Math.nextUp(edge);
      Position position =
          i % 2 == 0 ? somewhere() : Position.latitude(degrees).longitude(-2 * degrees);
      double[] point = {position.longitude(), position.latitude()};
      double[] middle = {0, 0};
      long bits = 0;
      for (int bit = 0; bit < Position.SCORE_BITS; bit++) {
        int axis = bit % 2;
        boolean upper = point[axis] >= middle[axis];
        bits = bits * 2 + (upper ? 1 : 0);
        middle[axis] += Math.scalb(upper ? 90.0 : -90.0, -(bit / 2) - axis);
      }
      assertThat(position.score()).as("%s", position).isEqualTo(bits);
    }
  }

  @OnEveryBackend
  void pagesGiveEachPlaceOnceAsFarAsTheAntipode(Store store) {
    Places places = filled(store, 600);
    for (int i = 0; i < SEARCHES / 30; i++) {
      Position center = somewhere();
      List<Nearby> read = new ArrayList<>();
      Optional<Cursor> cursor = Optional.of(Cursor.first(20 + random.nextInt(80)));
      while (cursor.isPresent()) {
        Page<Nearby> page = places.search(Search.from(center), cursor.get());
        read.addAll(page.items());
        cursor = page.next();
      }
      assertThat(read).isEqualTo(byBruteForce(center, place -> true));
    }
  }

  @OnEveryBackend
  void crowdOnOneSpotIsReadInSteps(Store store) {
    Places places = Places.of(store.open(), "places");
    Position spot = Position.latitude(1).longitude(1);
    for (int i = 0; i < 1200; i++) {
      model.put("p" + i, spot);
    }
    places.putAll(model);

    assertThat(Page.<Nearby>stream(cursor -> places.search(Search.from(spot), cursor)).toList())
        .isEqualTo(byBruteForce(spot, place -> true));
  }

  @Test
  void placesThatMoveLeaveAndGoStaleAgreeWithAMap() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Places lasting = Places.of(cinnabar, "p");
      Places brief = Places.builder(cinnabar, "p").expireAfterWrite(ofSeconds(20)).build();
      Map<String, Long> deadlines = new HashMap<>();
      for (int i = 0; i < SEARCHES * 25; i++) {
        clock.advance(ofSeconds(random.nextInt(30) == 0 ? 25 : random.nextInt(2)));
        model.keySet().removeIf(id -> deadlines.getOrDefault(id, 0L) <= clock.millis());
        String id = "p" + random.nextInt(12);
        Position position = somewhere();
        int choice = random.nextInt(20);
        if (choice < 6) {
          assertThat(lasting.remove(id)).isEqualTo(model.remove(id) != null);
        } else {
          assertThat((choice == 6 ? lasting : brief).put(id, position))
              .isEqualTo(model.put(id, position) == null);
          deadlines.put(id, choice == 6 ? Long.MAX_VALUE : clock.millis() + 20_000);
        }
        assertThat(lasting.count()).isEqualTo(model.size());
        assertThat(lasting.nearest(Search.from(position), 20))
            .isEqualTo(byBruteForce(position, place -> true));
      }
    }
  }

  @Test
  void distanceIsTheAngleBetweenTwoVectors() {
    for (int i = 0; i < 5000; i++) {
      Position from = somewhere();
      Position to = somewhere();
      double[] a = vectorOf(from);
      double[] b = vectorOf(to);
      double difference = Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
      double sum = Math.hypot(Math.hypot(a[0] + b[0], a[1] + b[1]), a[2] + b[2]);
      double meters = 2 * Math.atan2(difference, sum) * EARTH_RADIUS;
      assertThat(from.distanceTo(to).meters()).isCloseTo(meters, within(1e-6 + meters * 2e-8));
    }
  }

  private static double[] vectorOf(Position position) {
    double east = toRadians(position.longitude());
    double width = cosOf(position.latitude());
    return new double[] {width * cos(east), width * sin(east), sin(toRadians(position.latitude()))};
  }
}
