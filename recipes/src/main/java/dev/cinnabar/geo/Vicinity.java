package dev.cinnabar.geo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The places right around a center, nearest first, from one step that measures no distance.
 *
 * <p>The step, {@code vicinity.lua}, gauges the density at the center and reads a block of cells
 * that should hold the places that are wanted. Whether it guessed well matters only to the cost:
 * the block's edges tell how far out nothing can be missing, and only places within that are given.
 */
final class Vicinity {
  /** More would often exceed the step's budget. */
  static final int MOST_WANTED = 48;

  private static final Step READ = Step.readScript(Vicinity.class, "vicinity.lua");
  private static final double EARTH_RADIUS = 6372797.560856;

  /** The rows of smallest cells, and as many columns. */
  private static final int ROWS = 1 << (Position.SCORE_BITS / 2);

  private static final double METERS_PER_ROW = Math.PI * EARTH_RADIUS / ROWS;

  /** In meters, for rounding. */
  private static final double SLACK = 1;

  /** A member that is not yet measured. Its id lies in the text, from one index up to another. */
  private record Unmeasured(double leastMeters, double latitude, double longitude, int from, int to)
      implements Comparable<Unmeasured> {
    @Override
    public int compareTo(Unmeasured other) {
      return Double.compare(leastMeters, other.leastMeters);
    }
  }

  final Position center;

  /** All places that are nearer than this are here. */
  final double meters;

  private final byte[] text;
  private final Queue<Unmeasured> unmeasured;
  private final Queue<Nearby> measured = new PriorityQueue<>(NearestFirst.ORDER);

  private Vicinity(Position center, Reply reply) {
    this.center = center;
    boolean read = reply.size() > 1;
    meters = read ? metersToEdge(reply) : 0;
    text = read ? reply.get(1).asBytes() : new byte[0];
    unmeasured = new PriorityQueue<>(members());
  }

  /** Null if the search is from a place that has no position. */
  static @Nullable Vicinity read(Kit kit, PlaceKeys keys, Search search, int wanted) {
    Position given = search.center;
    // Places that lie at random fall short of this by so much only a few times in a hundred.
    int expected = wanted + (int) (2.4 * Math.sqrt(wanted));
    long rows = (long) ((search.area.reach() * 1.01 + 2 * SLACK) / METERS_PER_ROW);
    Reply reply =
        kit.run(
            given == null
                ? keys.call(READ)
                    .with("", Escapes.escape(String.valueOf(search.place)), expected, rows)
                : keys.call(READ).with(given.stored(), given.score(), expected, rows));
    if (reply.isNull()) {
      return null;
    }
    return new Vicinity(
        given == null ? Position.fromStored(reply.get(0).asString()) : given, reply);
  }

  /** The next nearest, or null if no more are nearer than {@link #meters}. */
  @Nullable Nearby next() {
    while (!unmeasured.isEmpty()
        && (measured.isEmpty()
            || unmeasured.element().leastMeters <= measured.element().distance().meters())) {
      Unmeasured member = unmeasured.remove();
      Position position = Position.latitude(member.latitude).longitude(member.longitude);
      Distance distance = center.distanceTo(position);
      if (distance.meters() < meters) {
        String id = new String(text, member.from, member.to - member.from, UTF_8);
        measured.add(new Nearby(Escapes.unescape(id), position, distance));
      }
    }
    return measured.poll();
  }

  /** Nothing lies beyond a pole, nor east or west of a block that goes all around. */
  private double metersToEdge(Reply reply) {
    long south = reply.get(2).asLong();
    long west = reply.get(3).asLong();
    long north = reply.get(4).asLong();
    long east = reply.get(5).asLong();
    double row = (center.latitude() + 90) / 180 * ROWS;
    double column = (center.longitude() + 180) / 360 * ROWS;
    double least = Double.POSITIVE_INFINITY;
    if (south > 0) {
      least = (row - south) * METERS_PER_ROW;
    }
    if (north < ROWS) {
      least = Math.min(least, (north - row) * METERS_PER_ROW);
    }
    if (east - west < ROWS) {
      double apart = Math.min(column - west, east - column) / ROWS * 2 * Math.PI;
      double sine = Math.sin(Math.min(apart, Math.PI / 2));
      least = Math.min(least, EARTH_RADIUS * Math.cos(Math.toRadians(center.latitude())) * sine);
    }
    return Math.max(least - SLACK, 0);
  }

  private List<Unmeasured> members() {
    List<Unmeasured> members = new ArrayList<>();
    double cosine = Math.cos(Math.toRadians(center.latitude()));
    for (int start = 0, end; start < text.length; start = end + 1) {
      int second = indexOf(' ', start) + 1;
      int id = indexOf(' ', second) + 1;
      end = indexOf('\n', id);
      double latitude = Doubles.parse(text, start, second - 1 - start);
      double down = Math.toRadians(Math.abs(latitude - center.latitude()));
      if (down * EARTH_RADIUS - SLACK < meters) {
        double longitude = Doubles.parse(text, second, id - 1 - second);
        double across = Math.toRadians(Math.abs(longitude - center.longitude()));
        double least = leastMeters(cosine, down, across);
        if (least < meters) {
          members.add(new Unmeasured(least, latitude, longitude, id, end));
        }
      }
    }
    return members;
  }

  /** The haversine formula, with each costly term replaced by a cheap one that is no greater. */
  private static double leastMeters(double cosine, double down, double across) {
    double north = leastSine(down / 2);
    double east = leastSine(across / 2);
    double haversine = north * north + cosine * Math.max(cosine - down, 0) * east * east;
    return 2 * EARTH_RADIUS * Math.sqrt(haversine) - SLACK;
  }

  private static double leastSine(double angle) {
    return Math.max(angle - angle * angle * angle / 6, 0);
  }

  private int indexOf(char wanted, int from) {
    int i = from;
    while (i < text.length && text[i] != wanted) {
      i++;
    }
    return i;
  }
}
