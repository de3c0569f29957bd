package dev.cinnabar.engine.structure.geo;

import static dev.cinnabar.engine.structure.geo.Point.EARTH_RADIUS_METERS;

import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * A circle or a box on the Earth, in which to search a sorted set of {@link Geohash}es.
 *
 * <p>A search finds just what measuring every member would, also near the poles and across the date
 * line. It bounds the area with a {@link Window} of the grid, covers that with at most 25 squares,
 * and walks the runs of scores that these make. A score alone tells whether its member is in the
 * window, so only those that are cost any trigonometry, and no member is read from the heap. The
 * time is O(log n) plus the members in the squares.
 */
public final class Area {
  private static final double QUARTER_TURN = Math.PI / 2;
  private static final double OUTSIDE = -1;

  /** Passing this many members between two runs costs less than a search for the next run. */
  private static final int MOST_PASSED = 32;

  private final Point center;
  private final double reachMeters;
  private final List<Window> windows;

  /** Gives the meters from the center to a point, or {@link #OUTSIDE}. */
  private final ToDoubleFunction<Point> measure;

  /** No point inside is further from the center than these angles of longitude and latitude. */
  private Area(
      Point center,
      double reachMeters,
      double across,
      double down,
      ToDoubleFunction<Point> measure) {
    this.center = center;
    this.reachMeters = reachMeters;
    windows = Window.around(center, Math.toDegrees(across), Math.toDegrees(down));
    this.measure = measure;
  }

  public static Area circle(Point center, double radiusMeters) {
    double angle = angle(radiusMeters);
    double latitude = Math.abs(Math.toRadians(center.latitude()));
    double across = latitude + angle >= QUARTER_TURN ? Math.PI : widened(angle, latitude);
    double cosine = center.cosine();
    return new Area(
        center,
        radiusMeters,
        across,
        angle,
        point -> {
          double meters = center.metersTo(point, cosine);
          return meters <= radiusMeters ? meters : OUTSIDE;
        });
  }

  /** As in Redis, the width is measured at each point's own latitude. */
  public static Area box(Point center, double widthMeters, double heightMeters) {
    double down = angle(heightMeters / 2);
    double highest = Math.abs(Math.toRadians(center.latitude())) + down;
    double across = 2 * widened(angle(widthMeters / 2) / 2, Math.min(highest, QUARTER_TURN));
    return new Area(
        center,
        Math.sqrt(widthMeters * widthMeters + heightMeters * heightMeters) / 2,
        across,
        down,
        point -> {
          boolean inside =
              center.metersToLatitude(point.latitude()) <= heightMeters / 2
                  && point.metersTo(new Point(center.longitude(), point.latitude()))
                      <= widthMeters / 2;
          return inside ? center.metersTo(point) : OUTSIDE;
        });
  }

  private static double angle(double meters) {
    return Math.min(Math.PI, meters / EARTH_RADIUS_METERS);
  }

  /** The longitude, up to a quarter turn, that an angle spans where meridians have drawn closer. */
  private static double widened(double angle, double latitude) {
    return SmallAngles.asin(Math.min(1, SmallAngles.sin(angle) / Math.cos(latitude)));
  }

  /** The sort key for matches that need not be sorted by distance. */
  public ToLongFunction<Match> compassOrder() {
    return new CompassOrder(center, reachMeters);
  }

  /** Offers the members inside to a visitor, for as long as that returns true. */
  public void search(SortedSetValue places, Predicate<Match> visitor) {
    for (Window window : windows) {
      if (!search(places, window, visitor)) {
        return;
      }
    }
  }

  private boolean search(SortedSetValue places, Window window, Predicate<Match> visitor) {
    long[] runs = window.runs();
    MemberCursor cursor = places.skimFrom((double) runs[0]);
    for (int run = 0, passed = 0; cursor.next(); ) {
      double score = cursor.score();
      for (; score >= (double) runs[run + 1]; run += 2, passed = 0) {
        if (run + 2 == runs.length) {
          return true;
        }
      }
      if (window.contains((long) score)) {
        double meters = measure.applyAsDouble(Geohash.decode((long) score));
        if (meters != OUTSIDE && !visitor.test(new Match(cursor, meters))) {
          return false;
        }
      } else if (score < (double) runs[run] && ++passed == MOST_PASSED) {
        cursor = places.skimFrom((double) runs[run]);
      }
    }
    return true;
  }
}
