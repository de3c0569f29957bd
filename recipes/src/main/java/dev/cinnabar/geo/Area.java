package dev.cinnabar.geo;

/** How far a search reaches from its center, in meters: in all, and along each axis. */
record Area(double radius, double eastOrWest, double northOrSouth) {
  /** Farther than any two points are apart. */
  private static final double ANY = 1e8;

  static final Area EVERYWHERE = new Area(ANY, ANY, ANY);

  static Area circle(Distance radius) {
    return new Area(radius.meters(), ANY, ANY);
  }

  static Area box(Distance width, Distance height) {
    return new Area(ANY, width.meters() / 2, height.meters() / 2);
  }

  /** No place in the area is farther from its center. */
  double reach() {
    return Math.min(radius, eastOrWest + northOrSouth);
  }

  boolean holds(Position center, Nearby place) {
    return place.distance().meters() <= radius
        && ((eastOrWest == ANY && northOrSouth == ANY) || boxHolds(center, place.position()));
  }

  /** The corner is on the center's meridian, at the place's latitude. */
  private boolean boxHolds(Position center, Position place) {
    Position corner = Position.latitude(place.latitude()).longitude(center.longitude());
    return center.distanceTo(corner).meters() <= northOrSouth
        && corner.distanceTo(place).meters() <= eastOrWest;
  }

  @Override
  public String toString() {
    return radius + " " + eastOrWest + " " + northOrSouth;
  }
}
