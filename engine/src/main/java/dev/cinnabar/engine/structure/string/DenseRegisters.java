package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.text.Bytes;

/**
 * A {@link HyperLogLog}'s registers at six bits each, lowest bits first.
 *
 * <p>They are read in groups of eight, which take six bytes. A group is the top of the word that
 * ends with it, so no access passes the string's end, and the first one borrows from the header.
 */
final class DenseRegisters {
  static final int WIDTH = 6;
  static final int BYTES = Registers.COUNT * WIDTH / Byte.SIZE;

  private static final int GROUP = 8;
  private static final int BORROWED_BITS = Long.SIZE - GROUP * WIDTH;
  private static final long MAX_RANK = (1 << WIDTH) - 1;

  /** The places of a group's registers, were they spread out by fours, by twos and singly. */
  private static final long FOURS = 0x0000000000ffffffL;

  private static final long TWOS = 0x00000fff00000fffL;
  private static final long ONES = 0x003f003f003f003fL;

  private DenseRegisters() {}

  /** Says whether the register was lower. */
  static boolean raise(StringValue string, int index, int rank) {
    int at = wordOf(string, index);
    int shift = BORROWED_BITS + index % GROUP * WIDTH;
    long word = Bytes.getLong(string.array(), at);
    long rise = rank - (word >>> shift & MAX_RANK);
    if (rise > 0) {
      Bytes.putLong(string.array(), at, word + (rise << shift));
    }
    return rise > 0;
  }

  static void mergeInto(Registers union, StringValue string) {
    byte[] array = string.array();
    int at = wordOf(string, 0);
    for (int index = 0; index < Registers.COUNT; index += GROUP, at += WIDTH) {
      union.raiseEight(index, spread(Bytes.getLong(array, at) >>> BORROWED_BITS));
    }
  }

  static void store(Registers registers, StringValue string) {
    byte[] array = string.array();
    int at = wordOf(string, 0);
    long borrowed = Bytes.getLong(array, at) & ((1 << BORROWED_BITS) - 1);
    for (int index = 0; index < Registers.COUNT; index += GROUP, at += WIDTH) {
      long word = gather(registers.getEight(index)) << BORROWED_BITS | borrowed;
      Bytes.putLong(array, at, word);
      borrowed = word >>> (Long.SIZE - BORROWED_BITS);
    }
  }

  private static int wordOf(StringValue string, int index) {
    return string.offset() + HyperLogLog.HEADER + (index / GROUP + 1) * WIDTH - Long.BYTES;
  }

  /** Gives each register of a group a byte. */
  private static long spread(long group) {
    long fours = (group & FOURS) | (group & ~FOURS) << 8;
    long twos = (fours & TWOS) | (fours & ~TWOS) << 4;
    return (twos & ONES) | (twos & ~ONES) << 2;
  }

  private static long gather(long bytes) {
    long twos = (bytes & ONES) | (bytes & ~ONES) >>> 2;
    long fours = (twos & TWOS) | (twos & ~TWOS) >>> 4;
    return (fours & FOURS) | (fours & ~FOURS) >>> 8;
  }
}
