package dev.cinnabar.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Strings that JSON only has to put in quotes, for which making a generator or a parser would be
 * nearly all of the cost. Any other goes to the general format.
 */
record PlainText<T>(Format<T> general) implements Format<T> {
  @Override
  public byte[] encode(T value) {
    if (!(value instanceof String text)) {
      return general.encode(value);
    }
    byte[] quoted = new byte[text.length() + 2];
    for (int i = 0; i < text.length(); i++) {
      if (!isPlain(text.charAt(i))) {
        return general.encode(value);
      }
      quoted[i + 1] = (byte) text.charAt(i);
    }
    quoted[0] = '"';
    quoted[quoted.length - 1] = '"';
    return quoted;
  }

  @Override
  @SuppressWarnings("unchecked") // It is made only for the type String.
  public T decode(byte[] bytes) {
    int last = bytes.length - 1;
    int end = 1;
    while (end < last && isPlain(bytes[end])) {
      end++;
    }
    return end == last && bytes[0] == '"' && bytes[last] == '"'
        ? (T) new String(bytes, 1, last - 1, ISO_8859_1)
        : general.decode(bytes);
  }

  private static boolean isPlain(int c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
  }
}
