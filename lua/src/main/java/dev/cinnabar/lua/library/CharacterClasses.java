package dev.cinnabar.lua.library;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** The classes of a Lua pattern, such as {@code %d}, as C's default locale defines them. */
final class CharacterClasses {
  private static final String LETTERS = "acdlpsuwxz";

  /** For each byte, a bit for each class that it is in, numbered by the class's letter. */
  private static final int[] MEMBERSHIPS = new int[256];

  private static final int ALL_CLASSES = classesWhere(letter -> true);

  static {
    Arrays.setAll(MEMBERSHIPS, c -> classesWhere(letter -> defines(letter, c)));
  }

  private CharacterClasses() {}

  /** Whether {@code %} and this character match the byte. A capital negates its class. */
  static boolean matches(int escaped, int c) {
    int index = (escaped | 0x20) - 'a';
    if (index < 0 || index >= 26 || (ALL_CLASSES >> index & 1) == 0) {
      return escaped == c;
    }
    return ((MEMBERSHIPS[c] >> index & 1) != 0) == (escaped >= 'a');
  }

  private static int classesWhere(IntPredicate test) {
    int classes = 0;
    for (int i = 0; i < LETTERS.length(); i++) {
      classes |= test.test(LETTERS.charAt(i)) ? 1 << (LETTERS.charAt(i) - 'a') : 0;
    }
    return classes;
  }

  private static boolean defines(int letter, int c) {
    return c < 128
        && switch (letter) {
          case 'a' -> Character.isLetter(c);
          case 'c' -> Character.isISOControl(c);
          case 'd' -> Character.isDigit(c);
          case 'l' -> Character.isLowerCase(c);
          case 'p' -> c > ' ' && c < 127 && !Character.isLetterOrDigit(c);
          case 's' -> c == ' ' || (c >= '\t' && c <= '\r');
          case 'u' -> Character.isUpperCase(c);
          case 'w' -> Character.isLetterOrDigit(c);
          case 'x' -> Character.digit(c, 16) >= 0;
          default -> c == 0;
        };
  }
}
