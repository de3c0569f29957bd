package dev.cinnabar.geo;

import dev.cinnabar.check.Require;
import dev.cinnabar.engine.structure.geo.Point;
import java.util.Objects;

/**
 * A point anywhere on Earth, in degrees. Each coordinate is given by its name, so the two cannot be
 * swapped by accident: {@code Position.latitude(48.8584).longitude(2.2945)}.
 */
public final class Position {
  /** As many as a score holds exactly, and the steps have levels for. */
  static final int SCORE_BITS = 52;

  private static final int AXIS_BITS = 28;
  private static final String ALPHABET = "0123456789bcdefghjkmnpqrstuvwxyz";
  private static final int LETTERS = 11;
  private static final int LETTER_BITS = 5;

  /** A position that still needs its longitude. */
  public interface Latitude {
    /** Degrees east of Greenwich, from -180 to 180. */
    Position longitude(double degrees);
  }

  private final double latitude;
  private final double longitude;

  private Position(double latitude, double longitude) {
    this.latitude = latitude;
    this.longitude = longitude;
  }

  /** Degrees north of the equator, from -90 to 90. */
  public static Latitude latitude(double degrees) {
    double north = checked("The latitude", degrees, 90);
    return east -> new Position(north, checked("The longitude", east, 180));
  }

  public double latitude() {
    return latitude;
  }

  public double longitude() {
    return longitude;
  }

  /** The shortest way over a sphere the size of Redis's Earth, within 0.6% of the true one. */
  public Distance distanceTo(Position other) {
    Point here = new Point(longitude, latitude);
    return new Distance(here.metersTo(new Point(other.longitude, other.latitude)));
  }

  /** The standard geohash, in 11 letters. */
  public String geohash() {
    long bits = geohashBits(LETTERS * LETTER_BITS);
    StringBuilder text = new StringBuilder();
    for (int shift = (LETTERS - 1) * LETTER_BITS; shift >= 0; shift -= LETTER_BITS) {
      text.append(ALPHABET.charAt((int) (bits >>> shift) & (ALPHABET.length() - 1)));
    }
    return text.toString();
  }

  long score() {
    return geohashBits(SCORE_BITS);
  }

  /** Each bit halves the map, by longitude and by latitude in turn. 1 is the east or the north. */
  private long geohashBits(int count) {
    long bits = (spread(stripOf(longitude, 180)) << 1) | spread(stripOf(latitude, 90));
    return bits >>> (2 * AXIS_BITS - count);
  }

  /** A strip's edge is exact as a double, so it can undo the rounding of the division. */
  private static long stripOf(double degrees, int limit) {
    double width = 2.0 * limit / (1 << AXIS_BITS);
    long strip = Math.min((long) ((degrees + limit) / width), (1 << AXIS_BITS) - 1);
    return strip * width - limit > degrees ? strip - 1 : strip;
  }

  /** Puts a 0 between each two bits. */
  private static long spread(long bits) {
    bits = (bits | (bits << 16)) & 0x0000FFFF0000FFFFL;
    bits = (bits | (bits << 8)) & 0x00FF00FF00FF00FFL;
    bits = (bits | (bits << 4)) & 0x0F0F0F0F0F0F0F0FL;
    bits = (bits | (bits << 2)) & 0x3333333333333333L;
    return (bits | (bits << 1)) & 0x5555555555555555L;
  }

  /** The form that the store holds, which loses nothing. */
  String stored() {
    return latitude + " " + longitude;
  }

  static Position fromStored(String text) {
    int space = text.indexOf(' ');
    return latitude(Double.parseDouble(text.substring(0, space)))
        .longitude(Double.parseDouble(text.substring(space + 1)));
  }

  private static double checked(String what, double degrees, int limit) {
    if (Math.abs(Require.finite(what, degrees)) > limit) {
      throw Require.refusal(what, degrees, "must be from " + -limit + " to " + limit);
    }
    return degrees == 0 ? 0 : degrees; // -0.0 would not equal 0.0.
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position that
        && latitude == that.latitude
        && longitude == that.longitude;
  }

  @Override
  public int hashCode() {
    return Objects.hash(latitude, longitude);
  }

  @Override
  public String toString() {
    return "Position[latitude=" + latitude + ", longitude=" + longitude + "]";
  }
}
