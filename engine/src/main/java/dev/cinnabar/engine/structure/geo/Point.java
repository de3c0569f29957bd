package dev.cinnabar.engine.structure.geo;

/** A point in degrees on a sphere the size of Redis's Earth. */
public record Point(double longitude, double latitude) {
  static final double EARTH_RADIUS_METERS = 6372797.560856;

  /** The distance along the surface, by the haversine formula. */
  public double metersTo(Point other) {
    return metersTo(other, cosine());
  }

  /** The cosine of the latitude. */
  double cosine() {
    return Math.cos(Math.toRadians(latitude));
  }

  /** For a caller that measures often from here, and so keeps this point's {@link #cosine}. */
  double metersTo(Point other, double cosine) {
    double across =
        SmallAngles.sin((Math.toRadians(other.longitude) - Math.toRadians(longitude)) / 2);
    if (across == 0) {
      return metersToLatitude(other.latitude);
    }
    double down = SmallAngles.sin((Math.toRadians(other.latitude) - Math.toRadians(latitude)) / 2);
    double haversine = down * down + cosine * other.cosine() * across * across;
    return 2 * EARTH_RADIUS_METERS * SmallAngles.asin(Math.sqrt(Math.min(1, haversine)));
  }

  double metersToLatitude(double other) {
    return EARTH_RADIUS_METERS * Math.abs(Math.toRadians(other) - Math.toRadians(latitude));
  }
}
