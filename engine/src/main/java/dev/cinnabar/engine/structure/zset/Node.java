package dev.cinnabar.engine.structure.zset;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.structure.Arena;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A node of a {@link RankTree}: a row of {@link Scored} entries in order. A branch has a child
 * under each, whose first entry it is.
 *
 * <p>Reading an entry is a cache miss, so a search looks at what the node keeps beside it: the
 * score and, for ties, a <i>hint</i>. Neighbours such as {@code user:1001} and {@code user:1002}
 * begin alike, so the node notes that <i>stem</i> once, and a hint is the four bytes after it. A
 * member that comes later with another beginning gets the lowest or the highest hint. Hints thus
 * never contradict the members' order, and only equal ones send a search to the entry. A new node
 * shares its neighbour's stem, and works out its own only if some of its ties then have equal
 * hints.
 */
final class Node {
  static final int CAPACITY = 64;

  private static final int MAX_STEM = 32;
  private static final int SCORES_PER_CACHE_LINE = 8;
  private static final int OBJECT_BYTES = 56;
  private static final Node[] NO_CHILDREN = {};
  private static final int[] NO_SIZES = {};
  private static final double[] NO_SCORES =
      DoubleStream.generate(() -> Double.POSITIVE_INFINITY).limit(CAPACITY).toArray();
  private static final long LEAF_BYTES =
      OBJECT_BYTES
          + Sizes.array(CAPACITY, Double.BYTES)
          + 2 * Sizes.array(CAPACITY, Integer.BYTES)
          + Sizes.array(MAX_STEM, 1);
  private static final long BRANCH_BYTES =
      LEAF_BYTES + Sizes.array(CAPACITY, Sizes.REFERENCE) + Sizes.array(CAPACITY, Integer.BYTES);

  /** The token of the one tree that may change this node. */
  final Object owner;

  /** Infinite in the unused slots, so that a search need not know where they start. */
  final double[] scores = NO_SCORES.clone();

  final Node[] children;

  /** How many members are under each child. */
  final int[] sizes;

  int count;

  private final int[] addresses = new int[CAPACITY];

  /** The entries that have no address. */
  private byte @Nullable [] @Nullable [] own;

  private final int[] hints = new int[CAPACITY];

  /** Never changed, since nodes share it. */
  private byte[] stem = Bytes.EMPTY;

  Node(Object owner, boolean leaf) {
    this.owner = owner;
    children = leaf ? NO_CHILDREN : new Node[CAPACITY];
    sizes = leaf ? NO_SIZES : new int[CAPACITY];
  }

  /** An empty node for the same level, with the same stem. */
  Node sibling(Object newOwner) {
    Node sibling = new Node(newOwner, isLeaf());
    sibling.stem = stem;
    return sibling;
  }

  boolean isLeaf() {
    return children.length == 0;
  }

  long memory() {
    return isLeaf() ? LEAF_BYTES : BRANCH_BYTES;
  }

  Entry entry(Arena arena, int slot) {
    return new Entry(array(arena, slot), addresses[slot]);
  }

  byte[] array(Arena arena, int slot) {
    int address = addresses[slot];
    return address == Arena.NONE ? requireNonNull(own(slot)) : arena.chunk(address);
  }

  int start(int slot) {
    return Arena.start(addresses[slot]);
  }

  /** Loads the starts of some entries, for those who want them in the cache. */
  int touchEntries(Arena arena, int from, int slots) {
    int sum = 0;
    for (int slot = from; slot < from + slots; slot++) {
      sum += array(arena, slot)[start(slot)];
    }
    return sum;
  }

  /** Shows the entries in some slots, each a step from the one before. */
  void visit(Arena arena, int first, int step, int slots, SortedSetValue.Visitor visitor) {
    for (int i = 0; i < slots; i++) {
      int slot = first + i * step;
      byte[] array = array(arena, slot);
      int start = start(slot);
      visitor.visit(
          array, Prefixed.offset(array, start), Prefixed.length(array, start), scores[slot]);
    }
  }

  private byte @Nullable [] own(int slot) {
    return own == null ? null : own[slot];
  }

  @SuppressWarnings("ReferenceEquality") // An entry is known by where it lies.
  boolean holds(int slot, Entry entry) {
    return addresses[slot] == entry.address() && own(slot) == entry.own();
  }

  /** Notes that a slot's entry has moved within the arena. */
  void readdress(int slot, int address) {
    addresses[slot] = address;
  }

  /** How many members come before a slot. */
  int membersBefore(int slot) {
    if (isLeaf()) {
      return slot;
    }
    int members = 0;
    for (int i = 0; i < slot; i++) {
      members += sizes[i];
    }
    return members;
  }

  /** How many slots are below a score and a member. A score of NaN leaves it to the members. */
  int countBelow(Arena arena, double score, byte[] member, int offset, int length) {
    int low = countLowerScores(score);
    if (low == count || scores[low] > score) {
      return low;
    }
    int hint = hint(member, offset, length);
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (isBelow(arena, middle, score, hint, member, offset, length)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  int countBelow(Arena arena, double score, Entry entry) {
    return countBelow(arena, score, entry.array(), entry.offset(), entry.length());
  }

  /**
   * Looks at one score in each cache line, and then at all in one line. Unlike in a binary search,
   * no load waits for another and no branch is mispredicted.
   */
  int countLowerScores(double score) {
    int line = 0;
    for (int last = SCORES_PER_CACHE_LINE - 1; last < CAPACITY - 1; last += SCORES_PER_CACHE_LINE) {
      line += scores[last] < score ? SCORES_PER_CACHE_LINE : 0;
    }
    int lower = line;
    for (int i = 0; i < SCORES_PER_CACHE_LINE; i++) {
      lower += scores[line + i] < score ? 1 : 0;
    }
    return lower;
  }

  /** For a slot whose score is not lower. */
  private boolean isBelow(
      Arena arena, int slot, double score, int hint, byte[] member, int offset, int length) {
    if (scores[slot] > score) {
      return false;
    }
    if (hints[slot] != hint) {
      return hints[slot] < hint;
    }
    return Scored.compareMember(array(arena, slot), start(slot), member, offset, length) < 0;
  }

  /** The slot of an entry that is here. */
  int slotOf(Entry entry) {
    int slot = 0;
    while (!holds(slot, entry)) {
      slot++;
    }
    return slot;
  }

  private int hint(byte[] member, int offset, int length) {
    if (length < stem.length || !Bytes.same(member, offset, stem, 0, stem.length)) {
      int order = Arrays.compareUnsigned(member, offset, offset + length, stem, 0, stem.length);
      return order < 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
    }
    int bytes = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      int at = stem.length + i;
      bytes = bytes << Byte.SIZE | (at < length ? member[offset + at] & 0xff : 0);
    }
    return bytes ^ Integer.MIN_VALUE;
  }

  private int hint(Entry entry) {
    return hint(entry.array(), entry.offset(), entry.length());
  }

  /** Renews the hints if they fail to break a tie. That reads every entry. */
  void sharpenHints(Arena arena) {
    for (int slot = 1; slot < count; slot++) {
      if (hints[slot] == hints[slot - 1] && scores[slot] == scores[slot - 1]) {
        renewHints(arena);
        return;
      }
    }
  }

  /** Takes as the stem what all members here begin with, and works the hints out again. */
  private void renewHints(Arena arena) {
    Entry first = entry(arena, 0);
    int from = first.offset();
    int to = from + Math.min(MAX_STEM, first.length());
    for (int slot = 1; slot < count; slot++) {
      Entry entry = entry(arena, slot);
      int end = entry.offset() + entry.length();
      int shared = Arrays.mismatch(first.array(), from, to, entry.array(), entry.offset(), end);
      to = shared < 0 ? to : from + shared;
    }
    if (!Arrays.equals(stem, 0, stem.length, first.array(), from, to)) {
      stem = Arrays.copyOfRange(first.array(), from, to);
      workOutHints(arena);
    }
  }

  private void workOutHints(Arena arena) {
    for (int slot = 0; slot < count; slot++) {
      hints[slot] = hint(entry(arena, slot));
    }
  }

  boolean hasRightHint(Arena arena, int slot) {
    return hints[slot] == hint(entry(arena, slot));
  }

  void setEntry(int slot, double score, Entry entry) {
    scores[slot] = score;
    addresses[slot] = entry.address();
    hints[slot] = hint(entry);
    setOwn(slot, entry.own());
  }

  private void setOwn(int slot, byte @Nullable [] array) {
    if (own == null && array != null) {
      own = new byte[CAPACITY][];
    }
    if (own != null) {
      own[slot] = array;
    }
  }

  void setChild(Arena arena, int slot, Node child) {
    children[slot] = child;
    sizes[slot] = child.membersBefore(child.count);
    setEntry(slot, child.scores[0], child.entry(arena, 0));
  }

  /** Makes a gap of slots that the caller must fill. */
  void open(int slot, int slots) {
    copySlots(slot, this, slot + slots, count - slot);
    count += slots;
  }

  void close(int slot, int slots) {
    copySlots(slot + slots, this, slot, count - slot - slots);
    count -= slots;
    Arrays.fill(scores, count, count + slots, Double.POSITIVE_INFINITY);
    if (own != null) {
      Arrays.fill(own, count, count + slots, null);
    }
    if (!isLeaf()) {
      Arrays.fill(children, count, count + slots, null);
    }
  }

  /** Moves slots to or from the next node on this level, until this one has {@code wanted}. */
  void shareWith(Arena arena, Node right, int wanted) {
    if (wanted < count) {
      moveSlots(wanted, right, 0, count - wanted);
    } else {
      right.moveSlots(0, this, count, wanted - count);
    }
    if (!Arrays.equals(stem, right.stem)) {
      workOutHints(arena);
      right.workOutHints(arena);
    }
    sharpenHints(arena);
    right.sharpenHints(arena);
  }

  private void moveSlots(int from, Node target, int to, int slots) {
    target.open(to, slots);
    copySlots(from, target, to, slots);
    close(from, slots);
  }

  private void copySlots(int from, Node target, int to, int slots) {
    System.arraycopy(scores, from, target.scores, to, slots);
    System.arraycopy(hints, from, target.hints, to, slots);
    System.arraycopy(addresses, from, target.addresses, to, slots);
    if (own != null) {
      target.own = target.own == null ? new byte[CAPACITY][] : target.own;
      System.arraycopy(own, from, target.own, to, slots);
    } else if (target.own != null) {
      Arrays.fill(target.own, to, to + slots, null);
    }
    if (!isLeaf()) {
      System.arraycopy(children, from, target.children, to, slots);
      System.arraycopy(sizes, from, target.sizes, to, slots);
    }
  }

  Node copyFor(Object newOwner) {
    Node copy = sibling(newOwner);
    copySlots(0, copy, 0, count);
    copy.count = count;
    return copy;
  }
}
