package dev.cinnabar.ranking;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Takes case, accents and width out of text. The result is part of the stored layout.
 *
 * <p>Each code point is folded alone, so that the fold of a prefix is a prefix of the fold: Java
 * lowers a Greek sigma by whether it ends a word.
 */
final class Folding {
  private static final int REPLACEMENT = 0xFFFD;
  private static final Pattern ACCENT = Pattern.compile("\\p{InCombiningDiacriticalMarks}");

  private Folding() {}

  /** The result has no NUL and no half of a surrogate pair. */
  static String fold(String text) {
    StringBuilder folded = new StringBuilder(text.length());
    for (int i = 0, c; i < text.length(); i += Character.charCount(c)) {
      c = text.codePointAt(i);
      if (c > 0 && c < 0x80) {
        folded.append((char) Character.toLowerCase(c));
      } else {
        folded.append(fold(c));
      }
    }
    return folded.toString();
  }

  private static String fold(int c) {
    if (c == 0 || Character.getType(c) == Character.SURROGATE) {
      return Character.toString(REPLACEMENT);
    }
    String parts = Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKD);
    // By way of upper case, ß becomes ss and both sigmas become one.
    return ACCENT
        .matcher(parts)
        .replaceAll("")
        .toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT)
        .codePoints()
        .mapToObj(upper -> Character.toString(Character.toLowerCase(upper)))
        .collect(joining());
  }
}
