package dev.cinnabar.engine.structure.geo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AreaTest {
  private final Random random = new Random(11);

  @ParameterizedTest
  @CsvSource({
    "10, 45, 0.00001",
    "0, 0, 0.1",
    "180, 0, 0.00001",
    "-180, 60, 5",
    "180, 85, 0.5",
    "30, -84, 100",
    "0, 0, 180"
  })
  void findsWhatMeasuringEveryMemberFinds(double longitude, double latitude, double spread) {
    Point middle = new Point(longitude, latitude);
    SortedSetBuilder builder = new SortedSetBuilder(new Layout(random));
    for (int i = 0; i < 800; i++) {
      builder.add(Bytes.of("p" + i), (double) Geohash.encode(near(middle, spread)));
    }
    SortedSetValue places = builder.build();
    for (int i = 0; i < 100; i++) {
      Point center = near(middle, spread);
      double width = Math.pow(random.nextDouble(), 3) * spread * 300_000;
      double height = random.nextDouble() * spread * 300_000;
      check(places, Area.circle(center, width), point -> center.metersTo(point) <= width);
      check(
          places,
          Area.box(center, width, height),
          point ->
              center.metersTo(new Point(center.longitude(), point.latitude())) <= height / 2
                  && point.metersTo(new Point(center.longitude(), point.latitude())) <= width / 2);
    }
  }

  /** Some points lie on the very edge of the map. */
  private Point near(Point middle, double spread) {
    double east = random.nextInt(20) == 0 ? 0 : random.nextDouble(-spread, spread);
    double latitude = middle.latitude() + random.nextDouble(-spread, spread);
    return new Point(
        Math.IEEEremainder(middle.longitude() + east, 360),
        Math.max(-Geohash.MAX_LATITUDE, Math.min(Geohash.MAX_LATITUDE, latitude)));
  }

  private static void check(SortedSetValue places, Area area, Predicate<Point> inside) {
    List<Double> expected = new ArrayList<>();
    for (MemberCursor cursor = places.cursor(); cursor.next(); ) {
      if (inside.test(Geohash.decode((long) cursor.score()))) {
        expected.add(cursor.score());
      }
    }
    List<Double> found = new ArrayList<>();
    area.search(places, match -> found.add(match.score()));
    assertThat(found.stream().sorted().toList()).isEqualTo(expected);
  }
}
