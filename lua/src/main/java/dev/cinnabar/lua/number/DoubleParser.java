package dev.cinnabar.lua.number;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** C's {@code strtod}: decimal and hexadecimal numbers, {@code inf} and {@code nan}. */
public final class DoubleParser {
  private static final int EXACT_DIGITS = 18;

  private DoubleParser() {}

  /** The number that Lua reads in a string, or null. Spaces may surround it; a NUL ends it. */
  public static @Nullable Double parse(byte[] text) {
    long plain = plainInteger(text, 0, text.length);
    if (plain >= 0) {
      return (double) plain;
    }
    int start = skipSpaces(text, 0);
    int end = end(text, start);
    return end > start && at(text, skipSpaces(text, end)) == 0 ? value(text, start, end) : null;
  }

  /** An integer in any base as C's {@code strtoul} reads it, or null: -1 is 2^64 - 1. */
  public static @Nullable Double parseUnsigned(byte[] text, int radix) {
    int start = skipSpaces(text, 0);
    int first = skipSign(text, start);
    if (radix == 16 && hasWord(text, first, "0x")) {
      first += 2;
    }
    int end = skipDigits(text, first, radix);
    if (end == first || at(text, skipSpaces(text, end)) != 0) {
      return null;
    }
    long bits;
    try {
      bits = Long.parseUnsignedLong(new String(text, first, end - first, ISO_8859_1), radix);
    } catch (NumberFormatException tooLarge) {
      return unsigned(-1);
    }
    return unsigned(text[start] == '-' ? -bits : bits);
  }

  /** The double nearest to 64 bits read as an unsigned integer. */
  public static double unsigned(long bits) {
    return bits >= 0 ? (double) bits : 2 * (double) (bits >>> 1 | (bits & 1));
  }

  /** Where the longest number that begins at {@code start} ends; {@code start} if there is none. */
  public static int end(byte[] text, int start) {
    int first = skipSign(text, start);
    if (hasWord(text, first, "0x")) {
      int end = digitsEnd(text, first + 2, 16, 'p');
      return end > first + 2 ? end : first + 1;
    }
    int end = digitsEnd(text, first, 10, 'e');
    if (end > first) {
      return end;
    }
    if (hasWord(text, first, "inf")) {
      return first + (hasWord(text, first, "infinity") ? 8 : 3);
    }
    return hasWord(text, first, "nan") ? nanEnd(text, first + 3) : start;
  }

  /** The value of a number whose {@link #end} was found. */
  public static double value(byte[] text, int start, int end) {
    int first = skipSign(text, start);
    double size = magnitude(text, first, end);
    return text[start] == '-' ? Math.copySign(size, -1) : size;
  }

  /** The first position from {@code start} that does not hold what C calls a space. */
  public static int skipSpaces(byte[] text, int start) {
    int i = start;
    while (at(text, i) == ' ' || (at(text, i) >= '\t' && at(text, i) <= '\r')) {
      i++;
    }
    return i;
  }

  /** Whether the text has this lower-case word at {@code start}, in any letter case. */
  public static boolean hasWord(byte[] text, int start, String word) {
    for (int i = 0; i < word.length(); i++) {
      if (lowerCase(at(text, start + i)) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static double magnitude(byte[] text, int start, int end) {
    long plain = plainInteger(text, start, end);
    if (plain >= 0) {
      return (double) plain;
    }
    if (text[start] > '9') {
      return hasWord(text, start, "inf") ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    if (hasWord(text, start, "0x")) {
      String hex = new String(text, start, end - start, ISO_8859_1).toLowerCase(Locale.ROOT);
      return JavaDoubleParser.parseDouble(hex.contains("p") ? hex : hex + "p0");
    }
    return JavaDoubleParser.parseDouble(text, start, end - start);
  }

  /** The value of a short run of decimal digits, or -1 for anything else. */
  private static long plainInteger(byte[] text, int start, int end) {
    if (start == end || end - start > EXACT_DIGITS) {
      return -1;
    }
    long value = 0;
    for (int i = start; i < end; i++) {
      int digit = text[i] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  private static int digitsEnd(byte[] text, int start, int radix, char exponentMark) {
    int end = skipDigits(text, start, radix);
    if (at(text, end) == '.') {
      end = skipDigits(text, end + 1, radix);
      if (end == start + 1) {
        return start;
      }
    }
    if (end == start || lowerCase(at(text, end)) != exponentMark) {
      return end;
    }
    int exponent = skipSign(text, end + 1);
    int exponentEnd = skipDigits(text, exponent, 10);
    return exponentEnd > exponent ? exponentEnd : end;
  }

  private static int nanEnd(byte[] text, int afterWord) {
    if (at(text, afterWord) != '(') {
      return afterWord;
    }
    int i = afterWord + 1;
    while (isDigit(at(text, i), 36) || at(text, i) == '_') {
      i++;
    }
    return at(text, i) == ')' ? i + 1 : afterWord;
  }

  private static int skipDigits(byte[] text, int start, int radix) {
    int i = start;
    while (isDigit(at(text, i), radix)) {
      i++;
    }
    return i;
  }

  private static boolean isDigit(int c, int radix) {
    return c <= '9' ? c >= '0' && c - '0' < radix : radix > 10 && Character.digit(c, radix) >= 0;
  }

  private static int lowerCase(int c) {
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  }

  private static int skipSign(byte[] text, int start) {
    return at(text, start) == '-' || at(text, start) == '+' ? start + 1 : start;
  }

  private static int at(byte[] text, int index) {
    return index < text.length ? text[index] & 0xff : 0;
  }
}
