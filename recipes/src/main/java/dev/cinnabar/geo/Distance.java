package dev.cinnabar.geo;

import dev.cinnabar.check.Require;

/** A length along the Earth's surface. It is finite and not negative. */
public record Distance(double meters) implements Comparable<Distance> {
  private static final double KILOMETER = 1000;
  private static final double MILE = 1609.344;

  public Distance {
    if (Require.finite("The distance in meters", meters) < 0) {
      throw Require.refusal("The distance in meters", meters, "must not be negative");
    }
    meters = Math.abs(meters); // -0.0 would not equal 0.0.
  }

  public static Distance ofMeters(double meters) {
    return new Distance(meters);
  }

  public static Distance ofKilometers(double kilometers) {
    return new Distance(kilometers * KILOMETER);
  }

  public static Distance ofMiles(double miles) {
    return new Distance(miles * MILE);
  }

  public double kilometers() {
    return meters / KILOMETER;
  }

  public double miles() {
    return meters / MILE;
  }

  @Override
  public int compareTo(Distance other) {
    return Double.compare(meters, other.meters);
  }
}
