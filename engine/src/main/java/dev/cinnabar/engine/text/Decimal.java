package dev.cinnabar.engine.text;

import java.math.BigInteger;

/**
 * A short decimal, {@code digits × 10^exponent}, that reads back as a given double.
 *
 * <p>The method is Florian Loitsch's Grisu2, which needs only 64-bit integers. The numbers that
 * read back as the double form an interval. Scale it by a power of ten, narrow it by the error of
 * that product, and take digits of its upper end until what is left out is less than its width.
 * Then lower the last digit for as long as that comes closer to the double.
 *
 * <p>The narrowing sometimes hides the shortest answer: 1e23 comes out as 9999999999999999e7. A
 * library that always finds the shortest would not do here, because Redis prints these digits.
 */
record Decimal(long digits, int exponent) {
  private static final int FRACTION_BITS = 52;
  private static final int EXPONENT_BIAS = 1075;
  private static final int LOWEST_POWER = -348;
  private static final int POWER_STEP = 8;
  private static final int POWERS = 87;

  /** The most bits after the binary point that leave room to multiply by ten. */
  private static final int MAX_POINT = 60;

  private static final int MIN_POINT = 32;
  private static final double DIGITS_PER_BIT = Math.log10(2);

  /** Every eighth power of ten is about its unsigned significand times two to its shift. */
  private static final long[] SIGNIFICANDS = new long[POWERS];

  private static final int[] SHIFTS = new int[POWERS];

  static {
    int precision = 1300;
    for (int i = 0; i < POWERS; i++) {
      int power = LOWEST_POWER + i * POWER_STEP;
      BigInteger ten = BigInteger.TEN.pow(Math.abs(power));
      BigInteger scaled =
          power < 0 ? BigInteger.ONE.shiftLeft(precision).divide(ten) : ten.shiftLeft(precision);
      int excess = scaled.bitLength() - Long.SIZE;
      SIGNIFICANDS[i] =
          scaled.shiftRight(excess).longValue() + (scaled.testBit(excess - 1) ? 1 : 0);
      SHIFTS[i] = excess - precision;
    }
  }

  /** The decimal for a value that is finite and above zero. */
  static Decimal of(double value) {
    int shift = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - FRACTION_BITS;
    long bits = Double.doubleToRawLongBits(value);
    long significand = bits - ((long) (shift + EXPONENT_BIAS - 1) << FRACTION_BITS);
    int room = Long.numberOfLeadingZeros(significand);
    long middle = significand << room;
    long halfStep = 1L << (room - 1);
    long halfStepDown = significand == 1L << FRACTION_BITS ? halfStep / 2 : halfStep;

    int power = powerFor(shift - room);
    long high = scale(middle + halfStep, power) - 1;
    long low = scale(middle - halfStepDown, power) + 1;
    return within(
        high,
        high - low,
        high - scale(middle, power),
        point(shift - room, power),
        -(LOWEST_POWER + power * POWER_STEP));
  }

  /** Which power puts the binary point where it is wanted. Of two that do, this is Redis's. */
  private static int powerFor(int shift) {
    int power = ((int) (-(shift + POWERS) * DIGITS_PER_BIT) - LOWEST_POWER) / POWER_STEP;
    while (point(shift, power) > MAX_POINT) {
      power++;
    }
    while (point(shift, power) < MIN_POINT) {
      power--;
    }
    return power;
  }

  private static int point(int shift, int power) {
    return -(shift + SHIFTS[power] + Long.SIZE);
  }

  /** The rounded upper half of an unsigned product with a power, whose top bit is always set. */
  private static long scale(long value, int power) {
    long factor = SIGNIFICANDS[power];
    long upper = Math.multiplyHigh(value, factor) + value + (value < 0 ? factor : 0);
    return upper + ((value * factor) >>> (Long.SIZE - 1));
  }

  /**
   * All three amounts are unsigned and have {@code point} bits after the binary point.
   *
   * @param width how far below {@code high} the answer may lie
   * @param ideal how far below {@code high} the double lies
   */
  private static Decimal within(long high, long width, long ideal, int point, int exponent) {
    long one = 1L << point;
    long digits = high >>> point;
    long rest = high & (one - 1);
    long unit = one;
    int place = exponent;
    if (atMost(rest, width)) {
      while (digits >= 10 && atMost(rest + digits % 10 * unit, width)) {
        rest += digits % 10 * unit;
        digits /= 10;
        unit *= 10;
        place++;
      }
      return new Decimal(digits - stepsDown(rest, unit, width, ideal), place);
    }
    long factor = 1;
    while (atMost(width * factor, rest)) {
      digits = digits * 10 + ((rest * 10) >>> point);
      rest = (rest * 10) & (one - 1);
      factor *= 10;
      place--;
    }
    return new Decimal(digits - stepsDown(rest, one, width * factor, ideal * factor), place);
  }

  /** How many units to add to a shortfall to bring it nearest to the ideal, within the width. */
  private static int stepsDown(long shortfall, long unit, long width, long ideal) {
    int steps = 0;
    for (long now = shortfall; !atMost(ideal, now) && atMost(unit, width - now); now += unit) {
      if (atMost(ideal, now + unit) && atMost(ideal - now, now + unit - ideal)) {
        break;
      }
      steps++;
    }
    return steps;
  }

  private static boolean atMost(long unsigned, long limit) {
    return Long.compareUnsigned(unsigned, limit) <= 0;
  }
}
