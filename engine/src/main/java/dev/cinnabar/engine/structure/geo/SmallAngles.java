package dev.cinnabar.engine.structure.geo;

/**
 * The sine and its inverse, quick for the angles that distances up to 200 km make. There a short
 * series has all the bits, whereas {@link Math} calls out, and for the arcsine into native code.
 */
final class SmallAngles {
  private static final double SMALL = 1.0 / 64;

  private SmallAngles() {}

  static double sin(double angle) {
    if (Math.abs(angle) >= SMALL) {
      return Math.sin(angle);
    }
    double square = angle * angle;
    double tail = 1.0 / 5040 - square * (1.0 / 362880);
    return angle - angle * square * (1.0 / 6 - square * (1.0 / 120 - square * tail));
  }

  static double asin(double sine) {
    if (Math.abs(sine) >= SMALL) {
      return Math.asin(sine);
    }
    double square = sine * sine;
    double tail = 15.0 / 336 + square * (105.0 / 3456 + square * (945.0 / 42240));
    return sine + sine * square * (1.0 / 6 + square * (3.0 / 40 + square * tail));
  }
}
