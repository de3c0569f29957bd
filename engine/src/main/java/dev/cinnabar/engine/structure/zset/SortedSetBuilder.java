package dev.cinnabar.engine.structure.zset;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.structure.Arena;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.TableFiller;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;

/**
 * Makes one sorted set from members in any order, much faster than adding them one by one: it sorts
 * once, unless they came in order, and fills the tree from left to right.
 */
public final class SortedSetBuilder {
  private static final int BYTES_PER_MEMBER = 48;
  private static final int FEW_TIES = 12;

  private final Layout layout;
  private final HashTable<byte[]> table;
  private final TableFiller<byte[]> filler;

  /** Of the entries, in the order in which they came. Those without one are in {@link #own}. */
  private int[] addresses;

  private final Map<Integer, byte[]> own = new HashMap<>();
  private int size;
  private int longestMember;

  public SortedSetBuilder(Layout layout) {
    this(layout, 0);
  }

  /** A builder with room for so many members. It keeps that room, so a guess should err low. */
  public SortedSetBuilder(Layout layout, int expectedSize) {
    this.layout = layout;
    table = layout.<byte[]>newTable(expectedSize).compactingOnRequest();
    filler = new TableFiller<>(table);
    addresses = new int[Math.max(16, expectedSize)];
  }

  /** About the most heap that building from {@code count} members of a collection takes. */
  public static long heapFor(long count, long sourceMemory, int sourceSize) {
    return count * (BYTES_PER_MEMBER + sourceMemory / Math.max(1, sourceSize));
  }

  public int size() {
    return size;
  }

  /** Adds a member, whose score must not be NaN. False, and no change, if it is there already. */
  public boolean add(byte[] member, double score) {
    return add(member, 0, member.length, score);
  }

  public boolean add(byte[] member, int offset, int length, double score) {
    return merge(member, offset, length, score, (first, second) -> first);
  }

  /** As {@link #add}, but a member that is there gets the combination of its two scores. */
  public boolean merge(
      byte[] member, int offset, int length, double score, DoubleBinaryOperator combine) {
    long place = table.find(member, offset, length);
    if (place >= 0) {
      Entry entry = Entry.at(table, place);
      Scored.setScore(entry.array(), entry.start(), combine.applyAsDouble(entry.score(), score));
      return false;
    }
    byte[] entry = Scored.entry(member, offset, length, score);
    append(table.address(table.insert(place, entry)), entry);
    return true;
  }

  /**
   * Instead of {@link #add} and {@link #merge}, and faster for millions: adds a member that must be
   * new. If it is not, either this or {@link #finishNew} is false, and the builder is spent.
   */
  public boolean addNew(byte[] member, double score) {
    byte[] entry = Scored.entry(member, 0, member.length, score);
    boolean distinct = filler.add(entry, HashTable.NO_DEADLINE);
    append(filler.lastAddress(), entry);
    return distinct;
  }

  /** Must come between the last {@link #addNew} and the building. */
  public boolean finishNew() {
    return filler.finish();
  }

  private void append(int address, byte[] entry) {
    if (size == addresses.length) {
      addresses = Arrays.copyOf(addresses, 2 * addresses.length);
    }
    if (address == Arena.NONE) {
      own.put(size, entry);
    }
    addresses[size++] = address;
    longestMember = Math.max(longestMember, Prefixed.length(entry, 0));
  }

  private Entry entry(int index) {
    int address = addresses[index];
    byte[] array = address == Arena.NONE ? own.get(index) : table.arena().chunk(address);
    return new Entry(requireNonNull(array), address);
  }

  /** The set, in its compact form if it fits that. The builder is spent. */
  public SortedSetValue build() {
    if (!SortedSetValue.fitsPacked(size(), longestMember, layout)) {
      return buildLarge();
    }
    PackedMembers packed = new PackedMembers();
    for (int index : order()) {
      Entry entry = entry(index);
      packed.append(entry.array(), entry.offset(), entry.length(), entry.score());
    }
    return new SortedSetValue(packed);
  }

  /** As {@link #build}, in the large form whatever the size. Only that keeps a negative zero. */
  public SortedSetValue buildLarge() {
    return new SortedSetValue(index());
  }

  IndexedMembers index() {
    int[] order = order();
    return new IndexedMembers(table, new RankTree(table.arena(), size, rank -> entry(order[rank])));
  }

  /** The entries' indexes in their order. Entries are compared only where their scores tie. */
  private int[] order() {
    long[] keys = new long[size];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = KeyOrder.keyOf(entry(i).score());
    }
    int[] order = KeyOrder.sort(keys);
    for (int from = 0, to = 1; to <= keys.length; to++) {
      if (to == keys.length || keys[to] != keys[from]) {
        sortTies(order, from, to);
        from = to;
      }
    }
    return order;
  }

  private void sortTies(int[] order, int from, int to) {
    if (to - from > FEW_TIES) {
      Integer[] ties = new Integer[to - from];
      Arrays.setAll(ties, i -> order[from + i]);
      Arrays.sort(ties, this::compareMembers);
      for (int i = from; i < to; i++) {
        order[i] = ties[i - from];
      }
      return;
    }
    for (int i = from + 1; i < to; i++) {
      int index = order[i];
      int at = i;
      for (; at > from && compareMembers(order[at - 1], index) > 0; at--) {
        order[at] = order[at - 1];
      }
      order[at] = index;
    }
  }

  private int compareMembers(int index, int otherIndex) {
    Entry entry = entry(index);
    Entry other = entry(otherIndex);
    return Scored.compareMember(
        entry.array(), entry.start(), other.array(), other.offset(), other.length());
  }
}
