package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;

/** Integers of any width as bytes. Past eight bytes, the high ones are zero. */
final class Integers {
  private Integers() {}

  static void write(Buffer out, long bits, int size, boolean bigEndian) {
    for (int i = 0; i < size; i++) {
      int significance = bigEndian ? size - 1 - i : i;
      out.add(significance < Long.BYTES ? (int) (bits >>> (8 * significance)) : 0);
    }
  }

  static long read(byte[] source, int start, int size, boolean bigEndian) {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits = bits << 8 | (source[start + (bigEndian ? i : size - 1 - i)] & 0xff);
    }
    return bits;
  }

  /** Reads the bits of an integer of this many bytes as two's complement. */
  static long signed(long bits, int size) {
    int unused = Long.SIZE - 8 * size;
    return bits << unused >> unused;
  }
}
