package dev.cinnabar.lua.number;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * C's {@code %g}, {@code %e} and {@code %f}. Like C and unlike {@link String#format}, these round
 * the exact binary value, with ties going to the even digit.
 */
public final class DoubleFormat {
  /** The powers of ten that a double holds exactly. */
  private static final double[] POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  /** Below ten to this power, a double can hold any half. */
  private static final int QUICK_DIGITS = 15;

  /** The significant digits of a number, and the power of ten of the first of them. */
  private record Digits(String text, int exponent) {}

  private DoubleFormat() {}

  /** {@code %.14g}, which is how Lua turns a number into a string. */
  public static byte[] g14(double value) {
    return general(value, 14);
  }

  /** {@code %.17g}, which reads back as the same double. */
  public static byte[] g17(double value) {
    return general(value, 17);
  }

  /** {@code %.Ng} in ASCII, with {@code inf} and {@code nan} spelled as in C. */
  public static byte[] general(double value, int precision) {
    long whole = (long) value;
    if ((double) whole == value
        && Math.abs(value) < POWERS[Math.min(precision, 18)]
        && (whole != 0 || !isNegative(value))) {
      return integer(whole);
    }
    String text = magnitude(value, 'g', precision, false);
    return (isNegative(value) ? "-" + text : text).getBytes(ISO_8859_1);
  }

  /** Whether C prints a minus sign, as it does for -0 and some NaNs. */
  public static boolean isNegative(double value) {
    return Double.doubleToRawLongBits(value) < 0;
  }

  /**
   * The value without its sign.
   *
   * @param conversion {@code e}, {@code f} or {@code g}
   * @param alternate C's {@code #} flag, which keeps the point and trailing zeros
   */
  public static String magnitude(double value, char conversion, int precision, boolean alternate) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : "inf";
    }
    double size = Math.abs(value);
    return switch (conversion) {
      case 'e' -> scientific(round(size, precision + 1), alternate);
      case 'f' -> fixed(size, precision, alternate);
      case 'g' -> shorter(size, Math.max(precision, 1), alternate);
      default -> throw new IllegalArgumentException("Not a conversion of doubles: " + conversion);
    };
  }

  private static byte[] integer(long value) {
    long rest = Math.abs(value);
    int digits = 1;
    for (long bound = 10; rest >= bound; bound *= 10) {
      digits++;
    }
    byte[] text = new byte[value < 0 ? digits + 1 : digits];
    text[0] = '-';
    for (int i = text.length - 1; digits-- > 0; rest /= 10) {
      text[i--] = (byte) ('0' + rest % 10);
    }
    return text;
  }

  private static String shorter(double size, int precision, boolean alternate) {
    Digits digits = round(size, precision);
    String text = digits.text();
    int end = text.length();
    while (!alternate && end > 1 && text.charAt(end - 1) == '0') {
      end--;
    }
    int exponent = digits.exponent();
    if (exponent < -4 || exponent >= precision) {
      return scientific(new Digits(text.substring(0, end), exponent), alternate);
    }
    end = Math.max(end, exponent + 1);
    return withPoint(text.substring(0, end), end - exponent - 1, alternate);
  }

  private static String scientific(Digits digits, boolean alternate) {
    int power = Math.abs(digits.exponent());
    return withPoint(digits.text(), digits.text().length() - 1, alternate)
        + (digits.exponent() < 0 ? "e-" : "e+")
        + (power < 10 ? "0" : "")
        + power;
  }

  private static String fixed(double size, int decimals, boolean alternate) {
    long quick = scale(size, decimals);
    String digits =
        quick >= 0
            ? Long.toString(quick)
            : new BigDecimal(size)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .unscaledValue()
                .toString();
    return withPoint(digits, decimals, alternate);
  }

  private static String withPoint(String digits, int decimals, boolean alternate) {
    int whole = digits.length() - decimals;
    if (decimals == 0) {
      return alternate ? digits + "." : digits;
    }
    return whole > 0
        ? digits.substring(0, whole) + "." + digits.substring(whole)
        : "0." + "0".repeat(-whole) + digits;
  }

  private static Digits round(double size, int count) {
    if (size == 0) {
      return new Digits("0".repeat(count), 0);
    }
    if (count <= QUICK_DIGITS) {
      int exponent = (int) Math.floor(Math.log10(size));
      long quick = scale(size, count - 1 - exponent);
      // Strictly between the powers, so that an estimate of the exponent that is off is not used.
      if (quick > (long) POWERS[count - 1] && quick < (long) POWERS[count]) {
        return new Digits(Long.toString(quick), exponent);
      }
    }
    BigDecimal exact = new BigDecimal(size).round(new MathContext(count, RoundingMode.HALF_EVEN));
    String text = exact.unscaledValue().toString();
    return new Digits(text + "0".repeat(count - text.length()), text.length() - 1 - exact.scale());
  }

  /**
   * {@code size * 10^power} rounded to an integer, or -1 if doubles cannot tell. The one rounding
   * of the product can carry it onto a half but never across one, so only halves are in doubt.
   */
  private static long scale(double size, int power) {
    if (Math.abs(power) >= POWERS.length) {
      return -1;
    }
    double scaled = power < 0 ? size / POWERS[-power] : size * POWERS[power];
    double nearest = Math.rint(scaled);
    return scaled >= POWERS[QUICK_DIGITS] || Math.abs(scaled - nearest) == 0.5
        ? -1
        : (long) nearest;
  }
}
