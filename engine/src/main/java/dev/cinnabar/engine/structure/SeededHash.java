package dev.cinnabar.engine.structure;

import dev.cinnabar.engine.text.Bytes;

/**
 * A fast hash of bytes that folds 128-bit products. Both factors are masked with the seed, so that
 * someone who does not know it cannot choose keys that collide.
 */
final class SeededHash {
  private static final long ODD = 0x9e3779b97f4a7c15L;
  private static final int BLOCK = 2 * Long.BYTES;

  private SeededHash() {}

  static int of(byte[] bytes, int offset, int length, long seed) {
    long mask = Long.rotateLeft(seed, 29) * ODD + ODD;
    long state = seed;
    int end = offset + length;
    long low = 0;
    long high = 0;
    if (length >= Long.BYTES) {
      for (int at = offset; end - at > BLOCK; at += BLOCK) {
        state = fold(Bytes.getLong(bytes, at) ^ mask, Bytes.getLong(bytes, at + 8) ^ state);
      }
      low = Bytes.getLong(bytes, Math.max(offset, end - BLOCK));
      high = Bytes.getLong(bytes, end - Long.BYTES);
    } else if (length >= Integer.BYTES) {
      low = Bytes.getInt(bytes, offset);
      high = Bytes.getInt(bytes, end - Integer.BYTES);
    } else if (length > 0) {
      low = (bytes[offset] & 0xff) | (bytes[offset + length / 2] & 0xff) << 8;
      high = bytes[end - 1];
    }
    return (int) (fold(fold(low ^ mask, high ^ state) + length, ODD) >>> Integer.SIZE);
  }

  private static long fold(long a, long b) {
    return a * b ^ Math.multiplyHigh(a, b);
  }
}
