package dev.cinnabar.engine.structure.stream;

/** Unsigned numbers at seven bits to a byte, lowest first. The top bit says that more follow. */
final class Varints {
  private Varints() {}

  static int size(long value) {
    return (Long.SIZE + 6 - Long.numberOfLeadingZeros(value | 1)) / 7;
  }

  /** Writes a number at a position, and returns the position after it. */
  static int write(byte[] target, int position, long value) {
    int at = position;
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      target[at++] = (byte) (rest | 0x80);
    }
    target[at] = (byte) rest;
    return at + 1;
  }

  static long read(byte[] source, int position) {
    long value = 0;
    for (int at = position, shift = 0; ; at++, shift += 7) {
      value |= (source[at] & 0x7fL) << shift;
      if (source[at] >= 0) {
        return value;
      }
    }
  }

  /** The position after the number at a position. */
  static int skip(byte[] source, int position) {
    int at = position;
    while (source[at] < 0) {
      at++;
    }
    return at + 1;
  }
}
