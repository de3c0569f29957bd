package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.text.Bytes;

/** Austin Appleby's MurmurHash64A, which the HyperLogLog format prescribes. */
final class Murmur {
  private static final long MULTIPLIER = 0xc6a4a7935bd1e995L;
  private static final int SHIFT = 47;

  private Murmur() {}

  static long hash(byte[] bytes, long seed) {
    long hash = seed ^ (bytes.length * MULTIPLIER);
    int whole = bytes.length & -Long.BYTES;
    for (int i = 0; i < whole; i += Long.BYTES) {
      hash = (hash ^ (fold(Bytes.getLong(bytes, i) * MULTIPLIER) * MULTIPLIER)) * MULTIPLIER;
    }
    if (whole < bytes.length) {
      long tail = 0;
      for (int i = bytes.length - 1; i >= whole; i--) {
        tail = tail << Byte.SIZE | (bytes[i] & 0xff);
      }
      hash = (hash ^ tail) * MULTIPLIER;
    }
    return fold(fold(hash) * MULTIPLIER);
  }

  private static long fold(long bits) {
    return bits ^ (bits >>> SHIFT);
  }
}
