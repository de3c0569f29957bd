package dev.cinnabar.engine.text;

/**
 * Redis's glob patterns over bytes: {@code *}, {@code ?}, {@code [a-z]}, {@code [^a]} and
 * backslash. Only the latest star is ever retried, so a match costs at most the product of the two
 * lengths and uses no stack.
 */
public final class Glob {
  private static final int MISMATCH = -1;

  private final byte[] pattern;
  private final boolean ignoreCase;

  private Glob(byte[] pattern, boolean ignoreCase) {
    this.pattern = pattern;
    this.ignoreCase = ignoreCase;
  }

  public static Glob of(byte[] pattern) {
    return new Glob(pattern, false);
  }

  public static Glob ignoringCase(byte[] pattern) {
    return new Glob(pattern, true);
  }

  public boolean matches(byte[] text) {
    return matches(text, 0, text.length);
  }

  public boolean matches(byte[] text, int offset, int length) {
    if (length == 0) {
      return pattern.length == 0 || (pattern.length == 1 && pattern[0] == '*');
    }
    int at = 0;
    int afterStar = MISMATCH;
    int retryFrom = 0;
    for (int i = offset; i < offset + length; ) {
      if (at < pattern.length && pattern[at] == '*') {
        afterStar = ++at;
        retryFrom = i;
        if (at == pattern.length) {
          return true;
        }
        continue;
      }
      at = at < pattern.length ? matchOne(at, fold(text[i])) : MISMATCH;
      if (at != MISMATCH) {
        i++;
      } else if (afterStar == MISMATCH) {
        return false;
      } else {
        at = afterStar;
        i = ++retryFrom;
      }
    }
    while (at < pattern.length && pattern[at] == '*') {
      at++;
    }
    return at == pattern.length;
  }

  /** The position after the element at {@code at}, if that element matches. */
  private int matchOne(int at, int character) {
    if (pattern[at] == '?') {
      return at + 1;
    }
    if (pattern[at] == '[') {
      return matchClass(at + 1, character);
    }
    int literal = pattern[at] == '\\' && at + 1 < pattern.length ? at + 1 : at;
    return fold(pattern[literal]) == character ? literal + 1 : MISMATCH;
  }

  /** A class that is never closed runs to the end of the pattern. */
  private int matchClass(int start, int character) {
    boolean negated = start < pattern.length && pattern[start] == '^';
    boolean found = false;
    int at = negated ? start + 1 : start;
    while (at < pattern.length && pattern[at] != ']') {
      if (pattern[at] == '\\' && at + 1 < pattern.length) {
        found |= fold(pattern[at + 1]) == character;
        at += 2;
      } else if (at + 2 < pattern.length && pattern[at + 1] == '-') {
        int from = fold(pattern[at]);
        int to = fold(pattern[at + 2]);
        found |= character >= Math.min(from, to) && character <= Math.max(from, to);
        at += 3;
      } else {
        found |= fold(pattern[at++]) == character;
      }
    }
    return found == negated ? MISMATCH : Math.min(at + 1, pattern.length);
  }

  private int fold(byte character) {
    return ignoreCase ? Bytes.lowerCase(character & 0xff) : character & 0xff;
  }
}
