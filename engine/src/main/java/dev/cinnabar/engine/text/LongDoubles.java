package dev.cinnabar.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of {@code INCRBYFLOAT} and {@code HINCRBYFLOAT}.
 *
 * <p>Redis adds them as C's long doubles and prints 17 decimals, so its last digits depend on the
 * processor. These are exact decimals of a long double's range, printed the same way. That range
 * and the limit on a text's length keep every sum to some thousands of digits.
 */
public final class LongDoubles {
  private static final int MAX_LENGTH = 5 * 1024 - 1;
  private static final int DECIMALS = 17;
  private static final BigDecimal SMALLEST = new BigDecimal("3.6e-4951");
  private static final BigDecimal LARGEST = new BigDecimal("1.18973149535723176502e4932");

  /** Stands for either infinity, as no sum with one has a result. */
  private static final BigDecimal INFINITY = LARGEST.scaleByPowerOfTen(1);

  private LongDoubles() {}

  /** The number, which may not be {@link #isFinite finite}, or null if Redis would refuse it. */
  public static @Nullable BigDecimal parse(byte[] text) {
    return parse(text, 0, text.length);
  }

  public static @Nullable BigDecimal parse(byte[] text, int offset, int length) {
    if (length > MAX_LENGTH) {
      return null;
    }
    try {
      return inRange(new BigDecimal(new String(text, offset, length, ISO_8859_1)));
    } catch (NumberFormatException e) {
      return parseOtherForm(text, offset, length);
    }
  }

  private static @Nullable BigDecimal inRange(BigDecimal number) {
    if (number.signum() == 0) {
      // A zero may come with any exponent, to which a sum would be scaled.
      return BigDecimal.ZERO;
    }
    return isFinite(number) && number.abs().compareTo(SMALLEST) >= 0 ? number : null;
  }

  /** C also reads infinities and hexadecimal numbers. */
  private static @Nullable BigDecimal parseOtherForm(byte[] text, int offset, int length) {
    double number = Doubles.parse(text, offset, length);
    if (Double.isNaN(number)) {
      return null;
    }
    return Double.isInfinite(number) ? INFINITY : new BigDecimal(number);
  }

  public static boolean isFinite(BigDecimal number) {
    return number.abs().compareTo(LARGEST) <= 0;
  }

  /** The sum as Redis prints it, or null if it is not finite. */
  public static byte @Nullable [] add(BigDecimal first, BigDecimal second) {
    BigDecimal sum = first.add(second);
    return isFinite(sum) ? format(sum) : null;
  }

  private static byte[] format(BigDecimal number) {
    BigDecimal rounded =
        number.scale() > DECIMALS ? number.setScale(DECIMALS, RoundingMode.HALF_EVEN) : number;
    String text = rounded.toPlainString();
    // BigDecimal's own way of stripping zeros takes quadratic time.
    int end = text.length();
    int point = text.indexOf('.');
    while (point >= 0 && end > point && (end == point + 1 || text.charAt(end - 1) == '0')) {
      end--;
    }
    return Bytes.of(text.substring(0, end));
  }
}
