package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;

/**
 * A {@link HyperLogLog}'s registers as runs of one rank. Lengths and ranks are stored less one:
 *
 * <pre>
 * 00llllll            up to 64 empty registers
 * 01llllll llllllll   up to 16,384 empty registers
 * 1rrrrrll            up to 4 registers of a rank up to 32
 * </pre>
 *
 * <p>The same registers can be cut into runs in many ways. To arrive at Redis's bytes, a raise cuts
 * only the run that it falls in, and then joins equal neighbours only nearby. Finding the run takes
 * a walk from the start, but an instance goes on from where it last was: it must be given its
 * registers in ascending order, and then a whole merge is one walk.
 */
final class SparseRegisters {
  enum Outcome {
    UNCHANGED,
    RAISED,
    /** Nothing was changed: the rank is too high for a run, or the string would be too long. */
    OUTGROWN
  }

  private static final int LONG_EMPTY = 0x40;
  private static final int RANKED = 0x80;
  private static final int MAX_SHORT_EMPTY = 64;
  private static final int MAX_RANKED = 4;
  private static final int MAX_RANK = 32;
  private static final int JOIN_STEPS = 5;
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long EACH_SHORT = 0x0001000100010001L;

  private final StringValue string;

  /** A run too far back for later raises to fall in or to move, and its first register. */
  private int resumeAt = HyperLogLog.HEADER;

  private int resumeIndex;

  SparseRegisters(StringValue string) {
    this.string = string;
  }

  /** Puts empty registers after a bare header. */
  void initialize() {
    string.splice(HyperLogLog.HEADER, 0, size(0, Registers.COUNT));
    write(HyperLogLog.HEADER, 0, Registers.COUNT);
  }

  void mergeInto(Registers union) {
    int index = 0;
    for (int at = HyperLogLog.HEADER; at < string.length(); at = after(at)) {
      int end = index + lengthAt(at);
      if (end > Registers.COUNT) {
        throw new HyperLogLog.CorruptException();
      }
      for (int rank = rankAt(at); rank > 0 && index < end; index++) {
        union.raise(index, rank);
      }
      index = end;
    }
    if (index != Registers.COUNT) {
      throw new HyperLogLog.CorruptException();
    }
  }

  /** False, and only partly done, if the sparse form is outgrown. */
  boolean raiseAll(Registers union, Layout layout) {
    for (int index = 0; index < Registers.COUNT; index++) {
      if (union.get(index) > 0 && raise(index, union.get(index), layout) == Outcome.OUTGROWN) {
        return false;
      }
    }
    return true;
  }

  Outcome raise(int index, int rank, Layout layout) {
    if (rank > MAX_RANK) {
      return Outcome.OUTGROWN;
    }
    int previous = resumeAt;
    int at = resumeAt;
    int first = resumeIndex;
    while (true) {
      for (int eight = lengthOfEightAt(at); first + eight <= index; eight = lengthOfEightAt(at)) {
        resumeAt = at;
        resumeIndex = first;
        previous = at + Long.BYTES - 1;
        at += Long.BYTES;
        first += eight;
      }
      int length = lengthAt(at);
      if (first + length > index) {
        break;
      }
      if (first + MAX_RANKED <= index) {
        resumeAt = at;
        resumeIndex = first;
      }
      previous = at;
      at = after(at);
      first += length;
    }
    if (rankAt(at) >= rank) {
      return Outcome.UNCHANGED;
    }
    if (!cut(at, index - first, rank, layout.hyperLogLogSparseMaxBytes)) {
      return Outcome.OUTGROWN;
    }
    joinFrom(previous);
    return Outcome.RAISED;
  }

  /** Gives a new rank to the register that has {@code before} others before it in its run. */
  private boolean cut(int at, int before, int rank, long maxBytes) {
    int oldRank = rankAt(at);
    int behind = lengthAt(at) - before - 1;
    int oldSize = after(at) - at;
    int newSize = size(oldRank, before) + size(rank, 1) + size(oldRank, behind);
    if (newSize > oldSize && string.length() + newSize - oldSize > maxBytes) {
      return false;
    }
    string.splice(at, oldSize, newSize);
    write(write(write(at, oldRank, before), rank, 1), oldRank, behind);
    return true;
  }

  private void joinFrom(int start) {
    int at = start;
    for (int step = 0; step < JOIN_STEPS && after(at) < string.length(); step++) {
      int rank = rankAt(at);
      int next = after(at);
      if (rank > 0 && rank == rankAt(next) && lengthAt(at) + lengthAt(next) <= MAX_RANKED) {
        write(at, rank, lengthAt(at) + lengthAt(next));
        string.splice(next, 1, 0);
      } else {
        at = next;
      }
    }
  }

  private int rankAt(int at) {
    int code = string.byteAt(at);
    return code < RANKED ? 0 : (code - RANKED) / MAX_RANKED + 1;
  }

  private int lengthAt(int at) {
    int code = checkedByteAt(at);
    if (code >= RANKED) {
      return (code & (MAX_RANKED - 1)) + 1;
    }
    return (code < LONG_EMPTY ? code : (code - LONG_EMPTY) << Byte.SIZE | checkedByteAt(at + 1))
        + 1;
  }

  /** The registers of the next eight runs, or more than there are unless each takes one byte. */
  private int lengthOfEightAt(int at) {
    if (at + Long.BYTES > string.length()) {
      return Registers.COUNT;
    }
    long codes = Bytes.getLong(string.array(), string.offset() + at);
    long ranked = (codes >>> 7) & EACH_BYTE;
    if (((codes >>> 6) & ~ranked & EACH_BYTE) != 0) {
      return Registers.COUNT;
    }
    long lengths =
        codes & (EACH_BYTE * (MAX_SHORT_EMPTY - 1) - ranked * (MAX_SHORT_EMPTY - MAX_RANKED));
    long pairs = (lengths + (lengths >>> Byte.SIZE)) & (EACH_SHORT * 0xff);
    return Long.BYTES + (int) ((pairs * EACH_SHORT) >>> (Long.SIZE - Short.SIZE));
  }

  private int checkedByteAt(int at) {
    if (at >= string.length()) {
      throw new HyperLogLog.CorruptException();
    }
    return string.byteAt(at);
  }

  private int after(int at) {
    return at + ((string.byteAt(at) & (RANKED | LONG_EMPTY)) == LONG_EMPTY ? 2 : 1);
  }

  private static int size(int rank, int length) {
    return rank == 0 && length > MAX_SHORT_EMPTY ? 2 : Math.min(length, 1);
  }

  /** Writes a run unless it has no length, and returns the position after it. */
  private int write(int at, int rank, int length) {
    int size = size(rank, length);
    if (size == 2) {
      string.setByte(at, LONG_EMPTY | (length - 1) >>> Byte.SIZE);
      string.setByte(at + 1, length - 1);
    } else if (size == 1) {
      string.setByte(at, (rank == 0 ? 0 : RANKED + (rank - 1) * MAX_RANKED) + length - 1);
    }
    return at + size;
  }
}
