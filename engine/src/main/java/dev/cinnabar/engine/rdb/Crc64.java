package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Bytes;

/** CRC-64 with Jones's polynomial, eight bytes at a step. A sum starts at 0. */
final class Crc64 {
  private static final long REFLECTED_POLYNOMIAL = 0x95ac9329ac4bc9b5L;

  /** At {@code 256 * n + b}, the sum of the byte {@code b} followed by {@code n} zeros. */
  private static final long[] TABLE = table();

  private Crc64() {}

  private static long[] table() {
    long[] table = new long[Long.BYTES * 256];
    for (int i = 0; i < table.length; i++) {
      long sum = i < 256 ? i : table[i - 256];
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        sum = (sum >>> 1) ^ (-(sum & 1) & REFLECTED_POLYNOMIAL);
      }
      table[i] = sum;
    }
    return table;
  }

  static long update(long before, byte[] bytes, int offset, int length) {
    long sum = before;
    int at = offset;
    int end = offset + length;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = sum ^ Bytes.getLong(bytes, at);
      sum =
          (share(word, 0) ^ share(word, 1) ^ share(word, 2) ^ share(word, 3))
              ^ (share(word, 4) ^ share(word, 5) ^ share(word, 6) ^ share(word, 7));
    }
    for (; at < end; at++) {
      sum = TABLE[(int) (sum ^ bytes[at]) & 0xff] ^ (sum >>> Byte.SIZE);
    }
    return sum;
  }

  private static long share(long word, int index) {
    return TABLE[256 * (7 - index) + ((int) (word >>> (Byte.SIZE * index)) & 0xff)];
  }
}
