package dev.cinnabar.engine.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Doubles as Redis reads and prints them. */
public final class Doubles {
  /** The most bytes that a printed double takes. */
  public static final int MAX_LENGTH = 32;

  private Doubles() {}

  /** The value, or NaN if Redis would not take the text as a float. */
  public static double parse(byte[] text) {
    return parse(text, 0, text.length);
  }

  public static double parse(byte[] text, int offset, int length) {
    try {
      return JavaDoubleParser.parseDouble(text, offset, length);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  public static byte[] format(double value) {
    byte[] text = new byte[MAX_LENGTH];
    return java.util.Arrays.copyOf(text, write(value, text, 0));
  }

  /** Writes the value at an offset, and returns the offset after it. */
  public static int write(double value, byte[] target, int offset) {
    if (value == (long) value) {
      return Longs.write((long) value, target, offset);
    }
    byte[] text = Bytes.of(Double.toString(value));
    System.arraycopy(text, 0, target, offset, text.length);
    return offset + text.length;
  }
}
