package dev.cinnabar.ranking;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;

/** Checks the numbers that rankings are given. */
final class Scores {
  private static final double LIMIT = 0x1p53;

  private Scores() {}

  /** Takes any {@link Number}, as a {@code double} parameter would round a long in silence. */
  static double exact(String what, Number number) {
    double value = Require.finite(what, requireNonNull(number, what).doubleValue());
    double size = Math.abs(value);
    if (size > LIMIT || (size == LIMIT && number.longValue() != (long) value)) {
      throw Require.refusal(what, number, "must be from -2^53 to 2^53, where scores are exact");
    }
    return value;
  }

  /** Either end may be infinite. */
  static void requireRange(double least, double most) {
    if (Double.isNaN(least) || Double.isNaN(most) || least > most) {
      throw Require.refusal(
          "The range of scores", least + " to " + most, "must be two numbers, the lesser first");
    }
  }
}
