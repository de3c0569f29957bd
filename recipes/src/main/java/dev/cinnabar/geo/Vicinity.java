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
  static final int MOST_EXPECTED = 64;

  private static final Step READ = Step.readScript(Vicinity.class, "vicinity.lua");
  private static final int FIRST_TEXT = 5;
  private static final double EARTH_RADIUS = 6372797.560856;

  /** The rows of smallest cells, and as many columns. */
  private static final int ROWS = 1 << (Position.SCORE_BITS / 2);

  private static final double METERS_PER_ROW = Math.PI * EARTH_RADIUS / ROWS;

  /** In meters, for rounding. */
  private static final double SLACK = 1;

  /** A member that is not yet measured. Its id lies in a text, from one index up to another. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
  private record Unmeasured(
      double leastMeters, double latitude, double longitude, byte[] text, int from, int to)
      implements Comparable<Unmeasured> {
    @Override
    public int compareTo(Unmeasured other) {
      return Double.compare(leastMeters, other.leastMeters);
    }
  }

  final Position center;

  /** All places that are nearer than this are here. */
  final double meters;

  private final Queue<Unmeasured> unmeasured;
  private final Queue<Nearby> measured = new PriorityQueue<>(NearestFirst.ORDER);

  private Vicinity(Position center, Reply reply) {
    this.center = center;
    meters = reply.size() > 1 ? metersToEdge(reply) : 0;
    List<Unmeasured> members = new ArrayList<>();
    for (int i = FIRST_TEXT; i < reply.size(); i++) {
      addLines(reply.get(i).asBytes(), members);
    }
    unmeasured = new PriorityQueue<>(members);
  }

  /**
   * Reads a block that should hold a circle of so many places.
   *
   * @param given null to look up the position of the search's place
   * @return null if that has none
   */
  static @Nullable Vicinity read(
      Kit kit, PlaceKeys keys, Search search, @Nullable Position given, int expected) {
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
        String id = new String(member.text, member.from, member.to - member.from, UTF_8);
        measured.add(new Nearby(Escapes.unescape(id), position, distance));
      }
    }
    return measured.poll();
  }

  /** Nothing lies beyond a pole, nor east or west of a block that goes all around. */
  private double metersToEdge(Reply reply) {
    long south = reply.get(1).asLong();
    long west = reply.get(2).asLong();
    long north = reply.get(3).asLong();
    long east = reply.get(4).asLong();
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

  private void addLines(byte[] text, List<Unmeasured> members) {
    double cosine = Math.cos(Math.toRadians(center.latitude()));
    for (int start = 0, end; start < text.length; start = end + 1) {
      int second = indexOf(text, ' ', start) + 1;
      int id = indexOf(text, ' ', second) + 1;
      end = indexOf(text, '\n', id);
      double latitude = Doubles.parse(text, start, second - 1 - start);
      double down = Math.toRadians(Math.abs(latitude - center.latitude()));
      if (down * EARTH_RADIUS - SLACK < meters) {
        double longitude = Doubles.parse(text, second, id - 1 - second);
        double across = Math.toRadians(Math.abs(longitude - center.longitude()));
        double least = leastMeters(cosine, down, across);
        if (least < meters) {
          members.add(new Unmeasured(least, latitude, longitude, text, id, end));
        }
      }
    }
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

  private static int indexOf(byte[] text, char wanted, int from) {
    int i = from;
    while (i < text.length && text[i] != wanted) {
      i++;
    }
    return i;
  }
}
