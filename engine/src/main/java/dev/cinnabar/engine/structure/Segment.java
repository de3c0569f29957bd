package dev.cinnabar.engine.structure;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import org.jspecify.annotations.Nullable;

/**
 * The entries of a {@link HashTable} whose hashes start with the same {@code depth} bits, sorted by
 * hash. Each sits at its home slot or as soon after it as that order allows. Runs do not wrap: a
 * few spare slots follow the last home, and the very last slot stays free to stop every probe.
 *
 * <p>A slot is a hash above an address in the {@link Arena}, or above none for an entry that is an
 * object. Hashes are negative and a free slot holds zero, so one comparison ends a probe at either
 * a greater hash or a free slot. A hash's lowest bit is not part of it, and marks an entry that
 * another table may hold too.
 */
final class Segment {
  static final int SHARED = 1;

  private static final long SHARED_SLOT = (long) SHARED << Integer.SIZE;
  private static final int OBJECT_BYTES = 56;
  private static final int MIN_HOMES = 4;

  final int depth;
  private final long[] slots;
  private final int homes;
  private @Nullable Object @Nullable [] objects;
  private long @Nullable [] deadlines;
  int count;
  Object owner;

  /** No entry's deadline is before this. */
  long earliest = Value.NEVER;

  private Segment(int depth, int homes, long[] slots, Object owner) {
    this.depth = depth;
    this.homes = homes;
    this.slots = slots;
    this.owner = owner;
  }

  /** A segment three fifths full, with those entries of the sources that have the prefix. */
  static Segment of(int depth, int prefix, Object owner, Segment... sources) {
    int count = 0;
    for (Segment source : sources) {
      count += source.depth >= depth ? source.count : source.countWith(depth, prefix);
    }
    for (int spareFactor = 1; ; spareFactor *= 4) {
      Segment segment = empty(depth, count, spareFactor, owner);
      if (segment.fill(prefix, sources)) {
        return segment;
      }
    }
  }

  private int countWith(int bits, int prefix) {
    int found = 0;
    for (long slot : slots) {
      found += slot != 0 && prefix(hashOf(slot), bits) == prefix ? 1 : 0;
    }
    return found;
  }

  /** A segment that {@code count} entries will fill by three fifths. */
  static Segment empty(int depth, int count, int spareFactor, Object owner) {
    int homes = Math.max(MIN_HOMES, count * 5 / 3 + 1);
    long[] slots = new long[homes + spareFactor * (2 + Math.min(homes / 4, 16))];
    return new Segment(depth, homes, slots, owner);
  }

  /** False if the entries crowd the end so that one more might not fit. */
  private boolean fill(int prefix, Segment[] sources) {
    int next = 0;
    for (Segment source : sources) {
      for (int i = 0; i < source.slots.length; i++) {
        long entry = source.slots[i];
        if (entry == 0 || prefix(hashOf(entry), depth) != prefix) {
          continue;
        }
        int slot = Math.max(next, home(hashOf(entry)));
        if (slot >= slots.length - 2) {
          return false;
        }
        slots[slot] = entry;
        setObject(slot, source.object(i));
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

  private static int hashOf(long slot) {
    return (int) (slot >> Integer.SIZE) & ~SHARED;
  }

  Segment copyFor(Object newOwner) {
    Segment copy = new Segment(depth, homes, slots.clone(), newOwner);
    for (int i = 0; i < slots.length; i++) {
      copy.slots[i] |= (copy.slots[i] >> (Long.SIZE - 1)) & SHARED_SLOT;
    }
    copy.objects = objects == null ? null : objects.clone();
    copy.deadlines = deadlines == null ? null : deadlines.clone();
    copy.count = count;
    copy.earliest = earliest;
    return copy;
  }

  int slots() {
    return slots.length;
  }

  /** Zero for a free slot. */
  int hash(int slot) {
    return hashOf(slots[slot]);
  }

  boolean isMarkedShared(int slot) {
    return (slots[slot] & SHARED_SLOT) != 0;
  }

  int address(int slot) {
    return (int) slots[slot];
  }

  @Nullable Object object(int slot) {
    return objects == null ? null : objects[slot];
  }

  int home(int hash) {
    return (int) ((Integer.toUnsignedLong(hash << (depth + 1)) * homes) >>> Integer.SIZE);
  }

  /** Loads what a lookup from this home reads, for those who want it in the cache. */
  long touch(int home) {
    return slots[home] + slots[home + 3] + deadline(home) + (object(home) == null ? 0 : 1);
  }

  /** The slot where this hash is or would go. */
  int seek(int hash) {
    int home = home(hash);
    // A branch for each slot would be mispredicted on every second lookup.
    int one = isLower(home, hash);
    int two = one & isLower(home + 1, hash);
    int three = two & isLower(home + 2, hash);
    int slot = home + one + two + three;
    while (isLower(slot, hash) != 0) {
      slot++;
    }
    return slot;
  }

  /** 1 if the slot has a lower hash, or else 0. */
  private int isLower(int slot, int hash) {
    return (int) (((slots[slot] >> Integer.SIZE) - hash) >>> (Long.SIZE - 1));
  }

  /** A bit for each of the next 64 slots, set if it has an entry. */
  long taken(int from) {
    long bits = 0;
    for (int slot = Math.min(slots.length, from + Long.SIZE) - 1; slot >= from; slot--) {
      bits = bits << 1 | slots[slot] >>> (Long.SIZE - 1);
    }
    return bits;
  }

  /** Whether an insert needs a larger segment first. */
  boolean isFull() {
    return count * 5 >= homes * 4 || slots[slots.length - 2] != 0;
  }

  boolean isSparse() {
    return count * 4 < homes && homes > 2 * MIN_HOMES;
  }

  /** Opens a slot for a hash, which the caller must {@link #set}. */
  int insert(int hash) {
    int slot = seek(hash);
    int free = slot;
    while (slots[free] != 0) {
      free++;
    }
    move(slot, slot + 1, free - slot);
    setDeadline(slot, NO_DEADLINE);
    count++;
    return slot;
  }

  /** Fills a slot with an entry that no other table holds. */
  void set(int slot, int hash, int address, @Nullable Object object) {
    slots[slot] = (long) hash << Integer.SIZE | Integer.toUnsignedLong(address);
    setObject(slot, object);
  }

  private void setObject(int slot, @Nullable Object object) {
    if (objects == null && object != null) {
      objects = new Object[slots.length];
    }
    if (objects != null) {
      objects[slot] = object;
    }
  }

  void remove(int slot) {
    int end = slot + 1;
    while (slots[end] != 0 && home(hash(end)) < end) {
      end++;
    }
    move(slot + 1, slot, end - slot - 1);
    set(end - 1, 0, Arena.NONE, null);
    setDeadline(end - 1, NO_DEADLINE);
    count--;
  }

  private void move(int from, int to, int length) {
    if (length > 0) {
      System.arraycopy(slots, from, slots, to, length);
      if (objects != null) {
        System.arraycopy(objects, from, objects, to, length);
      }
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
        deadlines = new long[slots.length];
      }
    }
    if (deadlines != null) {
      deadlines[slot] = deadline;
    }
  }

  long memory() {
    return OBJECT_BYTES
        + Sizes.array(slots.length, Long.BYTES) * (deadlines == null ? 1 : 2)
        + (objects == null ? 0 : Sizes.array(slots.length, Sizes.REFERENCE));
  }
}
