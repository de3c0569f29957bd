package dev.cinnabar.engine.text;

import dev.cinnabar.lua.number.DoubleParser;
import java.util.Arrays;

/** Doubles as Redis reads and prints them. */
public final class Doubles {
  /** The most bytes that a printed double takes. */
  public static final int MAX_LENGTH = 32;

  private static final double PRINTED_AS_LONG_UP_TO = 0x1p62;
  private static final int MAX_TRAILING_ZEROS = 7;
  private static final int ALWAYS_PLAIN_DECIMALS = 6;
  private static final int ALWAYS_PLAIN_MAGNITUDE = 3;

  private Doubles() {}

  /**
   * The value, or NaN if Redis would not take the text as a float. It takes all that C's {@code
   * strtod} does, but for spaces, NaN, and numbers too large or too small for a double.
   */
  public static double parse(byte[] text) {
    long whole = Longs.parse(text);
    if (whole != Longs.INVALID) {
      return (double) whole;
    }
    if (text.length == 0 || DoubleParser.end(text, 0) != text.length) {
      return Double.NaN;
    }
    double value = DoubleParser.value(text, 0, text.length);
    return (value == 0 || Double.isInfinite(value)) && hasNonZeroDigit(text) ? Double.NaN : value;
  }

  public static double parse(byte[] text, int offset, int length) {
    return parse(Arrays.copyOfRange(text, offset, offset + length));
  }

  /**
   * Reads from an offset as Redis reads the ends of a range of scores, or gives NaN. Here spaces
   * may lead, a NUL ends the text, nothing at all is 0, and a number out of range is rounded.
   */
  public static double parseLoosely(byte[] text, int offset) {
    int start = DoubleParser.skipSpaces(text, offset);
    int end = DoubleParser.end(text, start);
    int rest = end > start ? end : offset;
    if (rest < text.length && text[rest] != 0) {
      return Double.NaN;
    }
    return end > start ? DoubleParser.value(text, start, end) : 0;
  }

  /** Whether a well-formed number has such a digit before its exponent. */
  private static boolean hasNonZeroDigit(byte[] text) {
    int radix = 10;
    for (byte character : text) {
      int letter = Bytes.lowerCase(character);
      if (letter == 'x') {
        radix = 16;
      } else if (letter == (radix == 10 ? 'e' : 'p')) {
        return false;
      } else if (Character.digit(letter, radix) > 0) {
        return true;
      }
    }
    return false;
  }

  public static byte[] format(double value) {
    if (value > 0 && value <= PRINTED_AS_LONG_UP_TO && value == Math.rint(value)) {
      return Longs.format((long) value);
    }
    byte[] text = new byte[MAX_LENGTH];
    return Arrays.copyOf(text, write(value, text, 0));
  }

  /** Writes the value at an offset, and returns the offset after it. */
  public static int write(double value, byte[] target, int offset) {
    if (Double.isNaN(value)) {
      return writeWord("nan", target, offset);
    }
    int at = Double.doubleToRawLongBits(value) < 0 ? writeWord("-", target, offset) : offset;
    double size = Math.abs(value);
    if (size <= PRINTED_AS_LONG_UP_TO && size == Math.rint(size)) {
      return Longs.write((long) size, target, at);
    }
    return Double.isInfinite(size)
        ? writeWord("inf", target, at)
        : writeDecimal(Decimal.of(size), target, at);
  }

  private static int writeDecimal(Decimal decimal, byte[] target, int start) {
    int end = Longs.write(decimal.digits(), target, start);
    int exponent = decimal.exponent();
    int magnitude = end - start - 1 + exponent;
    if (exponent >= 0 && exponent <= MAX_TRAILING_ZEROS) {
      Arrays.fill(target, end, end + exponent, (byte) '0');
      return end + exponent;
    }
    if (exponent < 0
        && (-exponent <= ALWAYS_PLAIN_DECIMALS || Math.abs(magnitude) <= ALWAYS_PLAIN_MAGNITUDE)) {
      end = insert('0', Math.max(0, -magnitude), target, start, end);
      return insert('.', 1, target, end + exponent, end);
    }
    end = insert('.', end - start > 1 ? 1 : 0, target, start + 1, end);
    return Longs.write(magnitude, target, writeWord(magnitude < 0 ? "e" : "e+", target, end));
  }

  private static int insert(char character, int times, byte[] target, int at, int end) {
    System.arraycopy(target, at, target, at + times, end - at);
    Arrays.fill(target, at, at + times, (byte) character);
    return end + times;
  }

  private static int writeWord(String word, byte[] target, int offset) {
    for (int i = 0; i < word.length(); i++) {
      target[offset + i] = (byte) word.charAt(i);
    }
    return offset + word.length();
  }
}
