package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.text.Longs;

/** Measures a list as a Redis listpack, which decides the name of its encoding. */
final class Listpack {
  private static final int HEADER_AND_END = 7;

  /** The widths in bits of the integers that take 3, 4, 5 and 6 bytes. */
  private static final int[] INTEGER_BITS = {13, 16, 24, 32};

  private long bytes = HEADER_AND_END;

  private Listpack() {}

  /** Looks at no more elements than fit the limit. */
  static boolean holds(ListValue list, NodeLimit limit) {
    Listpack listpack = new Listpack();
    ListCursor cursor = list.cursor(End.LEFT, 0);
    while (limit.allows(listpack.bytes, list.size())) {
      if (!cursor.next()) {
        return true;
      }
      cursor.lend(listpack::add);
    }
    return false;
  }

  private void add(byte[] array, int offset, int length) {
    bytes +=
        Longs.isLong(array, offset, length)
            ? integerSize(Longs.parse(array, offset, length))
            : stringSize(length);
  }

  private static int integerSize(long value) {
    if (value >= 0 && value <= Byte.MAX_VALUE) {
      return 2;
    }
    int bits = Long.SIZE + 1 - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
    for (int i = 0; i < INTEGER_BITS.length; i++) {
      if (bits <= INTEGER_BITS[i]) {
        return 3 + i;
      }
    }
    return 2 + Long.BYTES;
  }

  private static long stringSize(long length) {
    long size = length + (length < 1 << 6 ? 1 : length < 1 << 12 ? 2 : 5);
    return size + (size < 1 << 7 ? 1 : size < 1 << 14 ? 2 : 3);
  }
}
