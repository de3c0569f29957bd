package dev.cinnabar.engine.structure;

import org.jspecify.annotations.Nullable;

/**
 * Looks up keys in a {@link HashTable}, as many as 64 at a time. The table must not change.
 *
 * <p>In one lookup each step waits for the last, and ends in a branch that cannot be guessed. Here
 * each step is taken for all keys in a loop of its own, so that the processor works on several at
 * once. When enough keys have come to pay for it, the table's hashes are noted in a sieve of bits,
 * which is a seventh of the slots' size and turns away most absent keys with one load.
 */
public final class BatchLookup {
  /** One absent key in this many, or fewer, passes the sieve. */
  private static final int BITS_PER_ENTRY = 16;

  /** A lookup costs about as much as noting this many hashes. */
  private static final int NOTES_PER_LOOKUP = 16;

  private static final int MOST_NOTED = 1 << 20;

  private final HashTable<?> table;
  private long lookups;
  private long @Nullable [] sieve;

  public BatchLookup(HashTable<?> table) {
    this.table = table;
  }

  public boolean isFor(HashTable<?> other) {
    return table == other;
  }

  /**
   * Those of the sought keys that the table has.
   *
   * @param sought a bit for each index at which the arrays and starts give a {@link Prefixed} key
   */
  public long present(byte[][] arrays, int[] starts, long sought) {
    if (sieve == null && lookups * NOTES_PER_LOOKUP > table.size() && table.size() <= MOST_NOTED) {
      sieve = noteHashes();
    }
    lookups += Long.bitCount(sought);
    int[] hashes = new int[starts.length];
    long present = 0;
    for (long rest = sought; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      hashes[i] = table.hashOfEntry(arrays[i], starts[i]);
    }
    for (long rest = sought; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      present |= mayHave(hashes[i]) << i;
    }
    for (long rest = present; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      int offset = Prefixed.offset(arrays[i], starts[i]);
      if (table.find(hashes[i], arrays[i], offset, Prefixed.length(arrays[i], starts[i])) < 0) {
        present &= ~(1L << i);
      }
    }
    return present;
  }

  /** 0 if no entry has the hash, or else most likely 1. */
  private long mayHave(int hash) {
    if (sieve != null) {
      int bit = bitOf(hash, sieve);
      return (sieve[bit / Long.SIZE] >>> bit) & 1;
    }
    Segment segment = table.directory.segmentOf(hash);
    long difference = Integer.toUnsignedLong(segment.hash(segment.seek(hash)) ^ hash);
    return (difference - 1) >>> (Long.SIZE - 1);
  }

  private long[] noteHashes() {
    long[] bits = new long[table.size() * BITS_PER_ENTRY / Long.SIZE + 1];
    Directory directory = table.directory;
    for (int cell = 0; cell < directory.cells(); cell = directory.after(cell)) {
      Segment segment = directory.segment(cell);
      for (int slot = 0; slot < segment.slots(); slot++) {
        int bit = bitOf(segment.hash(slot), bits);
        bits[bit / Long.SIZE] |= 1L << bit;
      }
    }
    return bits;
  }

  private static int bitOf(int hash, long[] bits) {
    return (int) (((long) (hash & Integer.MAX_VALUE) * bits.length * Long.SIZE) >>> 31);
  }
}
