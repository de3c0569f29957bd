package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.TableFiller;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;

/**
 * Makes one sorted set from members in any order, much faster than adding them one by one: it sorts
 * once, unless they came in order, and fills the tree from left to right.
 */
public final class SortedSetBuilder {
  private static final int BYTES_PER_MEMBER = 48;

  private final Layout layout;
  private final HashTable<byte[]> table;
  private final TableFiller<byte[]> filler;
  private byte[][] entries;
  private int size;
  private int longestMember;

  public SortedSetBuilder(Layout layout) {
    this(layout, 0);
  }

  /** A builder that is sure to get at least so many members. */
  public SortedSetBuilder(Layout layout, int leastSize) {
    this.layout = layout;
    table = layout.<byte[]>newTable(leastSize).keepingArrays();
    filler = new TableFiller<>(table);
    entries = new byte[Math.max(16, leastSize)][];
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
      byte[] entry = table.entry(place);
      Scored.setScore(entry, 0, combine.applyAsDouble(Scored.score(entry, 0), score));
      return false;
    }
    table.insert(place, append(member, offset, length, score));
    return true;
  }

  /**
   * Instead of {@link #add} and {@link #merge}, and faster for millions: adds a member that must be
   * new. If it is not, either this or {@link #finishNew} is false, and the builder is spent.
   */
  public boolean addNew(byte[] member, double score) {
    return filler.add(append(member, 0, member.length, score), HashTable.NO_DEADLINE);
  }

  /** Must come between the last {@link #addNew} and the building. */
  public boolean finishNew() {
    return filler.finish();
  }

  private byte[] append(byte[] member, int offset, int length, double score) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
    byte[] entry = Scored.entry(member, offset, length, score);
    entries[size++] = entry;
    longestMember = Math.max(longestMember, length);
    return entry;
  }

  /** The set, in its compact form if it fits that. The builder is spent. */
  public SortedSetValue build() {
    if (!SortedSetValue.fitsPacked(size(), longestMember, layout)) {
      return buildLarge();
    }
    PackedMembers packed = new PackedMembers();
    for (byte[] entry : sorted()) {
      packed.append(
          entry, Prefixed.offset(entry, 0), Prefixed.length(entry, 0), Scored.score(entry, 0));
    }
    return new SortedSetValue(packed);
  }

  /** As {@link #build}, in the large form whatever the size. Only that keeps a negative zero. */
  public SortedSetValue buildLarge() {
    return new SortedSetValue(index());
  }

  IndexedMembers index() {
    return new IndexedMembers(table, new RankTree(sorted()));
  }

  /**
   * Sorts numbers instead of entries, which lie all over the heap: each is the leading bits of a
   * score above the entry's index. Entries are compared only where those bits are the same.
   */
  private byte[][] sorted() {
    long indexMask = Long.highestOneBit(Math.max(1, size())) * 2 - 1;
    long[] keys = new long[size()];
    for (int i = 0; i < keys.length; i++) {
      long bits = Double.doubleToRawLongBits(Scored.score(entries[i], 0) + 0.0);
      keys[i] = ((bits < 0 ? bits ^ Long.MAX_VALUE : bits) & ~indexMask) | i;
    }
    Arrays.sort(keys);
    byte[][] sorted = new byte[keys.length][];
    int runStart = 0;
    for (int i = 0; i < keys.length; i++) {
      sorted[i] = entries[(int) (keys[i] & indexMask)];
      if (i + 1 == keys.length || ((keys[i] ^ keys[i + 1]) & ~indexMask) != 0) {
        Arrays.sort(sorted, runStart, i + 1, Scored::compare);
        runStart = i + 1;
      }
    }
    return sorted;
  }
}
