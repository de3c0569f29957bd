package dev.cinnabar.engine.command.geo;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.geo.Geohash;
import dev.cinnabar.engine.structure.geo.Point;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.lua.number.DoubleFormat;
import java.util.Arrays;

/** Points, units and distances as Redis reads and prints them. */
final class GeoText {
  private static final long DISTANCE_SCALE = 10_000;
  private static final long COORDINATE_SCALE = 100_000_000_000_000_000L;

  private GeoText() {}

  static Point nextPoint(Arguments args) {
    double longitude = args.nextDouble();
    double latitude = args.nextDouble();
    Point point = new Point(longitude, latitude);
    if (!Geohash.covers(point)) {
      throw Errors.error(
          "invalid longitude,latitude pair "
              + sixDecimals(longitude)
              + ","
              + sixDecimals(latitude));
    }
    return point;
  }

  private static String sixDecimals(double value) {
    return (DoubleFormat.isNegative(value) ? "-" : "")
        + DoubleFormat.magnitude(value, 'f', 6, false);
  }

  /** How many meters the unit is. */
  static double nextUnit(Arguments args) {
    if (args.take("M")) {
      return 1;
    }
    if (args.take("KM")) {
      return 1000;
    }
    if (args.take("FT")) {
      return 0.3048;
    }
    if (args.take("MI")) {
      return 1609.34;
    }
    throw Errors.error("unsupported unit provided. please use M, KM, FT, MI");
  }

  /** A string with four decimals, in both protocols. */
  static void replyDistance(Reply reply, double distance) {
    long scaled = (long) Math.rint(distance * DISTANCE_SCALE);
    byte[] text = new byte[Doubles.MAX_LENGTH];
    int end = write(scaled / DISTANCE_SCALE, scaled % DISTANCE_SCALE, DISTANCE_SCALE, text, 0);
    reply.bulk(text, 0, end);
  }

  static void replyPoint(Reply reply, Point decoded) {
    reply.array(2);
    reply.real(coordinate(decoded.longitude()));
    reply.real(coordinate(decoded.latitude()));
  }

  /** Up to 17 decimals, rounded exactly. A decoded coordinate has under 63 bits after its point. */
  private static byte[] coordinate(double degrees) {
    long whole = (long) Math.abs(degrees);
    long fraction = (long) Math.scalb(Math.abs(degrees) - (double) whole, Long.SIZE - 1);
    long decimals = Math.multiplyHigh(fraction, 2 * COORDINATE_SCALE);
    int againstHalf = Long.compareUnsigned(fraction * 2 * COORDINATE_SCALE, Long.MIN_VALUE);
    decimals += againstHalf == 0 ? decimals & 1 : againstHalf > 0 ? 1 : 0;

    byte[] text = new byte[Doubles.MAX_LENGTH];
    text[0] = '-';
    int end = write(whole, decimals, COORDINATE_SCALE, text, degrees < 0 ? 1 : 0);
    while (text[end - 1] == '0') {
      end--;
    }
    return Arrays.copyOf(text, text[end - 1] == '.' ? end - 1 : end);
  }

  /** The scale's leading 1 keeps the zeros that the decimals start with, and becomes the point. */
  private static int write(long whole, long decimals, long scale, byte[] target, int offset) {
    int point = Longs.write(whole, target, offset);
    int end = Longs.write(scale + decimals, target, point);
    target[point] = '.';
    return end;
  }
}
