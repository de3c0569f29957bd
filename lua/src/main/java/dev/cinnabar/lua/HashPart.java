package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The keys of a table that are not in its array. It is a superclass only to save an object.
 *
 * <p>Scripts show the order of keys whenever they call {@code pairs} or {@code cjson.encode}, so
 * this is the structure that "The Implementation of Lua 5.0" describes: a chained scatter table
 * with Brent's variation. A key's home follows from its hash. A newcomer whose home is taken by a
 * stranger evicts it; otherwise the newcomer takes the highest unused node and is chained behind
 * its home. Lookups take constant time on average even when every node is in use. Removing a key
 * only clears its value, so a traversal survives it.
 */
abstract class HashPart extends Allocation {
  static final int ABSENT = -1;

  private static final Object[] NO_ENTRIES = new Object[2];
  private static final int[] NO_LINKS = new int[1];

  /** Each node's key, then its value. A slot is the index of a key in this array. */
  @Nullable Object[] entries = NO_ENTRIES;

  /** For each node, one more than the slot of the next in its chain. */
  private int[] links = NO_LINKS;

  /** No slot from here up is unused. */
  private int unusedBelow;

  /** How many nodes are made for this many keys. */
  static int capacityFor(int keys) {
    return keys <= 1 ? keys : Integer.highestOneBit(keys - 1) << 1;
  }

  final boolean hasNodes() {
    return entries != NO_ENTRIES;
  }

  /** Forgets all keys, and makes room for this many. */
  final void resetNodes(int keys) {
    int capacity = capacityFor(keys);
    @Nullable Object[] newEntries = capacity == 0 ? NO_ENTRIES : new Object[2 * capacity];
    links = capacity <= 1 ? NO_LINKS : new int[capacity];
    entries = newEntries;
    unusedBelow = 2 * capacity;
  }

  final int slotOf(LuaString key) {
    int hash = key.hashCode();
    int slot = (hash << 1) & (entries.length - 1);
    do {
      Object found = entries[slot];
      if (found == key
          || (found instanceof LuaString text && text.hashCode() == hash && text.equals(key))) {
        return slot;
      }
      slot = after(slot);
    } while (slot != ABSENT);
    return ABSENT;
  }

  final int slotOf(double key) {
    int slot = home(key);
    while (slot != ABSENT && !(entries[slot] instanceof Double found && found == key)) {
      slot = after(slot);
    }
    return slot;
  }

  final int slotOf(Object key) {
    if (key instanceof LuaString text) {
      return slotOf(text);
    } else if (key instanceof Double number) {
      return slotOf(number.doubleValue());
    }
    int slot = home(key);
    while (slot != ABSENT && entries[slot] != key) {
      slot = after(slot);
    }
    return slot;
  }

  final @Nullable Object valueAt(int slot) {
    return slot == ABSENT ? null : entries[slot + 1];
  }

  /** Adds a key that is absent, unless there is no room for it. */
  final boolean insert(Object key, @Nullable Object value) {
    int slot = home(key);
    if (entries[slot + 1] != null || !hasNodes()) {
      int spare = takeUnused();
      if (spare == ABSENT) {
        return false;
      }
      slot = makeRoom(slot, spare);
    }
    entries[slot] = key;
    entries[slot + 1] = value;
    return true;
  }

  /** Settles a collision at {@code wanted}, and gives the slot that the newcomer gets. */
  private int makeRoom(int wanted, int spare) {
    int before = home(requireNonNull(entries[wanted]));
    link(spare, after(wanted));
    if (before == wanted) {
      link(wanted, spare);
      return spare;
    }
    while (after(before) != wanted) {
      before = after(before);
    }
    link(before, spare);
    link(wanted, ABSENT);
    entries[spare] = entries[wanted];
    entries[spare + 1] = entries[wanted + 1];
    return wanted;
  }

  private int takeUnused() {
    while (unusedBelow > 0) {
      unusedBelow -= 2;
      if (entries[unusedBelow] == null) {
        return unusedBelow;
      }
    }
    return ABSENT;
  }

  private int after(int slot) {
    return links[slot >> 1] - 1;
  }

  private void link(int slot, int next) {
    links[slot >> 1] = next + 1;
  }

  private int home(Object key) {
    if (key instanceof Double number) {
      return home(number.doubleValue());
    }
    int hash = key instanceof Boolean flag ? (flag ? 1 : 0) : key.hashCode();
    return (hash << 1) & (entries.length - 1);
  }

  private int home(double key) {
    long bits = Double.doubleToRawLongBits(key + 0.0);
    int halves = (int) bits + (int) (bits >>> 32);
    return 2 * Integer.remainderUnsigned(halves, (links.length - 1) | 1);
  }
}
