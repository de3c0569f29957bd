package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the numbers of a long list without a box for each. An element of a table's array may be a
 * {@code double[]}, which says that the number is in there. Neighbours share such a block, so to
 * fill a list in order makes one object for every sixteen numbers.
 *
 * <p>An element is null exactly if its value is nil, and may be overwritten with any value. So only
 * code that reads a value has to know of blocks.
 */
final class NumberBlocks {
  private static final int SIZE = 16;
  private static final int BYTES = 16 + Double.BYTES * SIZE;

  private NumberBlocks() {}

  static @Nullable Object get(@Nullable Object[] array, int index) {
    Object element = array[index];
    return element instanceof double[] block ? Lua.number(numberIn(block, index)) : element;
  }

  /** The number that the element at this index stands for, which is never NaN. */
  static double numberIn(double[] block, int index) {
    return block[index & (SIZE - 1)];
  }

  /** Sets an element to a number other than NaN. Short lists do not get blocks. */
  static void set(@Nullable Object[] array, int index, double number, Activation payer) {
    int offset = index & (SIZE - 1);
    if (array[index] instanceof double[] own) {
      own[offset] = number;
    } else if (offset > 0 && array[index - 1] instanceof double[] neighbours) {
      neighbours[offset] = number;
      array[index] = neighbours;
    } else if (offset <= 1 && index >= SIZE) {
      // The number that made the array grow, at offset 0, came in a box.
      payer.state.meter.owe(BYTES);
      double[] block = new double[SIZE];
      block[offset] = number;
      array[index] = block;
    } else {
      array[index] = Lua.number(number);
    }
  }

  /** The size of the blocks that an array refers to. */
  static long bytesIn(@Nullable Object[] array) {
    long bytes = 0;
    Object latest = null;
    for (Object element : array) {
      if (element instanceof double[] && element != latest) {
        bytes += BYTES;
        latest = element;
      }
    }
    return bytes;
  }
}
