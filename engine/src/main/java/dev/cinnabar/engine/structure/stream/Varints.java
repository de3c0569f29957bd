package dev.cinnabar.engine.structure.stream;

/** Unsigned numbers at seven bits to a byte, lowest first. The top bit says that more follow. */
final class Varints {
  private Varints() {}

  static int size(long value) {
    return value >>> 7 == 0 ? 1 : (Long.SIZE + 6 - Long.numberOfLeadingZeros(value)) / 7;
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

  /** The number at a position, whose {@link #size} tells where it ends. */
  static long read(byte[] source, int position) {
    int at = position;
    long value = source[at] & 0x7f;
    for (int shift = 7; source[at] < 0; shift += 7) {
      value |= (source[++at] & 0x7fL) << shift;
    }
    return value;
  }
}
