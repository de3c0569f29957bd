package dev.cinnabar.engine.command.bitmap;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Longs;

/**
 * An integer type of {@code BITFIELD}, from {@code i1} to {@code i64} or {@code u1} to {@code u63}.
 */
record FieldType(boolean signed, int width) {
  static FieldType parse(byte[] text) {
    boolean signed = text.length > 0 && text[0] == 'i';
    boolean unsigned = text.length > 0 && text[0] == 'u';
    long width = signed || unsigned ? Longs.parse(text, 1, text.length - 1) : 0;
    if (width < 1 || width > (signed ? Long.SIZE : Long.SIZE - 1)) {
      throw Errors.error(
          "Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but"
              + " i64 is.");
    }
    return new FieldType(signed, (int) width);
  }

  long max() {
    return (1L << (signed ? width - 1 : width)) - 1;
  }

  long min() {
    return signed ? -max() - 1 : 0;
  }

  /** The value of this type that has a number's lowest bits. */
  long wrap(long number) {
    int unused = Long.SIZE - width;
    return signed ? number << unused >> unused : number << unused >>> unused;
  }

  /** Whether a sum leaves the type's range. The first term must be in it. */
  boolean overflows(long value, long increment) {
    long sum = value + increment;
    return wrap(sum) != sum || (sum < value) != (increment < 0);
  }
}
