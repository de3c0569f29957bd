package dev.cinnabar.step;

import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes any string safe inside a key, and keeps different strings different. Separators, braces,
 * glob characters, spaces and control characters become {@code %3A} and the like, and half of a
 * surrogate pair, which UTF-8 cannot hold, becomes {@code %uD83D}. All else stays readable.
 */
public final class Escapes {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Pattern ESCAPE = Pattern.compile("%(?:u([0-9A-F]{4})|([0-9A-F]{2}))");

  private Escapes() {}

  public static String escape(String text) {
    int i = 0;
    while (i < text.length() && !isReserved(text.charAt(i)) && !isHalf(text.charAt(i))) {
      i++;
    }
    if (i == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder(text.length() + 8).append(text, 0, i);
    while (i < text.length()) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (isReserved(c)) {
        escaped.append('%').append(HEX.toHexDigits((byte) c));
      } else if (isHalf(c)) {
        escaped.append("%u").append(HEX.toHexDigits((char) c));
      } else {
        escaped.appendCodePoint(c);
      }
    }
    return escaped.toString();
  }

  public static String unescape(String escaped) {
    return escaped.indexOf('%') < 0 ? escaped : ESCAPE.matcher(escaped).replaceAll(Escapes::plain);
  }

  private static String plain(MatchResult escape) {
    String digits = escape.group(1) == null ? escape.group(2) : escape.group(1);
    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(digits, 16)));
  }

  private static boolean isReserved(int c) {
    return switch (c) {
      case '%', ':', '{', '}', '*', '?', '[', ']', '\\', 0x7f -> true;
      default -> c <= ' ';
    };
  }

  private static boolean isHalf(int c) {
    return c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
  }
}
