package dev.cinnabar.geo;

import dev.cinnabar.check.Require;
import dev.cinnabar.engine.structure.geo.Point;
import java.util.Objects;

/**
 * A point anywhere on Earth, in degrees. Each coordinate is given by its name, so the two cannot be
 * swapped by accident: {@code Position.latitude(48.8584).longitude(2.2945)}.
 */
public final class Position {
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

  /** Each bit halves the map, by longitude and by latitude in turn. 1 is the east or the north. */
  long geohashBits(int count) {
    double[] degrees = {longitude, latitude};
    double[] middle = {0, 0};
    double[] move = {90, 45};
    long bits = 0;
    for (int i = 0; i < count; i++) {
      int axis = i % 2;
      boolean upper = degrees[axis] >= middle[axis];
      bits = (bits << 1) | (upper ? 1 : 0);
      middle[axis] += upper ? move[axis] : -move[axis];
      move[axis] /= 2;
    }
    return bits;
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
