package dev.cinnabar.engine.structure;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import org.jspecify.annotations.Nullable;

/**
 * The entries of a {@link HashTable} whose hashes start with the same {@code depth} bits, sorted by
 * hash. Each sits at its home slot or as soon after it as that order allows. Runs do not wrap: a
 * few spare slots follow the last home, and the very last slot stays free to stop every probe.
 *
 * <p>Hashes are negative and a free slot holds zero, so one comparison ends a probe at either a
 * greater hash or a free slot. A hash's lowest bit is not part of it, and marks an entry that
 * another table may hold too.
 */
final class Segment {
  static final int SHARED = 1;

  private static final int OBJECT_BYTES = 56;
  private static final int MIN_HOMES = 4;

  final int depth;
  final int[] hashes;
  final @Nullable Object[] entries;
  private final int homes;
  private long @Nullable [] deadlines;
  int count;
  Object owner;

  /** No entry's deadline is before this. */
  long earliest = Value.NEVER;

  private Segment(int depth, int homes, int slots, Object owner) {
    this.depth = depth;
    this.homes = homes;
    this.owner = owner;
    hashes = new int[slots];
    entries = new Object[slots];
  }

  /** A segment three fifths full, with those entries of the sources that have the prefix. */
  static Segment of(int depth, int prefix, Object owner, Segment... sources) {
    int count = 0;
    for (Segment source : sources) {
      for (int hash : source.hashes) {
        count += hash != 0 && prefix(hash, depth) == prefix ? 1 : 0;
      }
    }
    for (int spareFactor = 1; ; spareFactor *= 4) {
      Segment segment = empty(depth, count, spareFactor, owner);
      if (segment.fill(prefix, sources)) {
        return segment;
      }
    }
  }

  /** A segment that {@code count} entries will fill by three fifths. */
  static Segment empty(int depth, int count, int spareFactor, Object owner) {
    int homes = Math.max(MIN_HOMES, count * 5 / 3 + 1);
    return new Segment(depth, homes, homes + spareFactor * (2 + Math.min(homes / 4, 16)), owner);
  }

  /** False if the entries crowd the end so that one more might not fit. */
  private boolean fill(int prefix, Segment[] sources) {
    int next = 0;
    for (Segment source : sources) {
      for (int i = 0; i < source.hashes.length; i++) {
        int hash = source.hashes[i];
        if (hash == 0 || prefix(hash, depth) != prefix) {
          continue;
        }
        int slot = Math.max(next, home(hash & ~SHARED));
        if (slot >= hashes.length - 2) {
          return false;
        }
        hashes[slot] = hash;
        entries[slot] = source.entries[i];
        setDeadline(slot, source.deadline(i));
        count++;
        next = slot + 1;
      }
    }
    return true;
  }

  static int prefix(int hash, int depth) {
    return (hash & Integer.MAX_VALUE) >>> (Integer.SIZE - 1 - depth);
  }

  Segment copyFor(Object newOwner) {
    Segment copy = new Segment(depth, homes, hashes.length, newOwner);
    for (int i = 0; i < hashes.length; i++) {
      copy.hashes[i] = hashes[i] == 0 ? 0 : hashes[i] | SHARED;
    }
    System.arraycopy(entries, 0, copy.entries, 0, entries.length);
    copy.deadlines = deadlines == null ? null : deadlines.clone();
    copy.count = count;
    copy.earliest = earliest;
    return copy;
  }

  int home(int hash) {
    return (int) ((Integer.toUnsignedLong(hash << (depth + 1)) * homes) >>> Integer.SIZE);
  }

  /** The slot where this hash is or would go. */
  int seek(int hash) {
    int slot = home(hash);
    while (hashes[slot] < hash) {
      slot++;
    }
    return slot;
  }

  boolean hasHash(int slot, int hash) {
    return (hashes[slot] & ~SHARED) == hash;
  }

  /** Whether an insert needs a larger segment first. */
  boolean isFull() {
    return count * 5 >= homes * 4 || hashes[hashes.length - 2] != 0;
  }

  boolean isSparse() {
    return count * 4 < homes && homes > 2 * MIN_HOMES;
  }

  int insert(int hash, Object entry) {
    int slot = seek(hash);
    int free = slot;
    while (hashes[free] != 0) {
      free++;
    }
    move(slot, slot + 1, free - slot);
    hashes[slot] = hash;
    entries[slot] = entry;
    setDeadline(slot, NO_DEADLINE);
    count++;
    return slot;
  }

  void remove(int slot) {
    int end = slot + 1;
    while (hashes[end] != 0 && home(hashes[end] & ~SHARED) < end) {
      end++;
    }
    move(slot + 1, slot, end - slot - 1);
    hashes[end - 1] = 0;
    entries[end - 1] = null;
    setDeadline(end - 1, NO_DEADLINE);
    count--;
  }

  private void move(int from, int to, int length) {
    if (length > 0) {
      System.arraycopy(hashes, from, hashes, to, length);
      System.arraycopy(entries, from, entries, to, length);
      if (deadlines != null) {
        System.arraycopy(deadlines, from, deadlines, to, length);
      }
    }
  }

  long deadline(int slot) {
    return deadlines == null ? NO_DEADLINE : deadlines[slot];
  }

  void setDeadline(int slot, long deadline) {
    if (deadline != NO_DEADLINE) {
      earliest = Math.min(earliest, deadline);
      if (deadlines == null) {
        deadlines = new long[hashes.length];
      }
    }
    if (deadlines != null) {
      deadlines[slot] = deadline;
    }
  }

  long memory() {
    return OBJECT_BYTES
        + Sizes.array(hashes.length, Integer.BYTES)
        + Sizes.array(hashes.length, Sizes.REFERENCE)
        + (deadlines == null ? 0 : Sizes.array(hashes.length, Long.BYTES));
  }
}
