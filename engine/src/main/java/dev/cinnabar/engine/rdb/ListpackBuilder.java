package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;

/** Makes {@link Listpack}s, one after another in the same array. */
final class ListpackBuilder {
  private static final int HEADER_BYTES = Integer.BYTES + Short.BYTES;

  /** An element's form and trailer, and the end marker, with room to write whole words. */
  private static final int MARGIN = 24;

  private byte[] bytes = new byte[256];
  private int size = HEADER_BYTES;
  private int count;

  void add(long number) {
    int start = begin(0);
    if (number >>> 7 == 0) {
      put(number, 1);
    } else {
      int width = number == (short) number ? 2 : number == (int) number ? 4 : 8;
      put(width == 2 ? Listpack.INT_16 : width == 4 ? Listpack.INT_32 : Listpack.INT_64, 1);
      put(number, width);
    }
    end(start);
  }

  void add(byte[] array, int offset, int length) {
    int start = begin(length);
    if (length < 1 << 6) {
      put(Listpack.STRING_6 | length, 1);
    } else if (length < 1 << 12) {
      put(Listpack.STRING_12 | length >> Byte.SIZE, 1);
      put(length, 1);
    } else {
      put(Listpack.STRING_32, 1);
      put(length, Integer.BYTES);
    }
    System.arraycopy(array, offset, bytes, size, length);
    size += length;
    end(start);
  }

  /** Lends the finished listpack, and starts an empty one. */
  void finish(ByteSink sink) {
    put(Blob.END, 1);
    int counted = Math.min(count, Blob.UNCOUNTED);
    Bytes.putInt(bytes, 0, size);
    bytes[Integer.BYTES] = (byte) counted;
    bytes[Integer.BYTES + 1] = (byte) (counted >> Byte.SIZE);
    sink.accept(bytes, 0, size);
    size = HEADER_BYTES;
    count = 0;
  }

  private int begin(int length) {
    if (length + MARGIN > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.toIntExact((long) size + size / 4 + length + 8 * MARGIN));
    }
    return size;
  }

  private void end(int start) {
    int elementSize = size - start;
    int width = Listpack.trailerWidth(elementSize);
    for (int i = 0; i < width; i++) {
      put(Listpack.trailerByte(elementSize, width, i), 1);
    }
    count++;
  }

  private void put(long value, int width) {
    Bytes.putLong(bytes, size, value);
    size += width;
  }
}
