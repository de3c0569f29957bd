package dev.cinnabar.engine.structure.geo;

/** A point in degrees on a sphere the size of Redis's Earth. */
public record Point(double longitude, double latitude) {
  static final double EARTH_RADIUS_METERS = 6372797.560856;

  /** The distance along the surface, by the haversine formula. */
  public double metersTo(Point other) {
    double across = Math.sin((Math.toRadians(other.longitude) - Math.toRadians(longitude)) / 2);
    if (across == 0) {
      return metersToLatitude(other.latitude);
    }
    double from = Math.toRadians(latitude);
    double to = Math.toRadians(other.latitude);
    double down = Math.sin((to - from) / 2);
    double haversine = down * down + Math.cos(from) * Math.cos(to) * across * across;
    return 2 * EARTH_RADIUS_METERS * Math.asin(Math.sqrt(Math.min(1, haversine)));
  }

  double metersToLatitude(double other) {
    return EARTH_RADIUS_METERS * Math.abs(Math.toRadians(other) - Math.toRadians(latitude));
  }
}
