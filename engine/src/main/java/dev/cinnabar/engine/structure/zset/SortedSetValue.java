package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Population;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Distinct members in the order of their scores, and of their bytes where scores tie. No score is
 * NaN. A rank counts from 0 at the lowest. {@link SortedSetBuilder} makes a whole set at once.
 *
 * <p>{@link #find} gives a <i>place</i>, which is negative if the member is absent. Any change
 * outdates it.
 */
public final class SortedSetValue extends Value implements Population<ScoredMember> {
  public static final ValueType<SortedSetValue> TYPE =
      new ValueType<>(Kind.ZSET) {
        @Override
        public SortedSetValue create() {
          return new SortedSetValue(new PackedMembers());
        }

        @Override
        public SortedSetValue unpack(Region region) {
          return new SortedSetValue(new PackedMembers(region));
        }
      };

  /** Receives a member, which is only lent, and its score. */
  @FunctionalInterface
  public interface Visitor {
    void visit(byte[] array, int offset, int length, double score);
  }

  private static final int OBJECT_BYTES = 16;

  /** Whatever the settings say, these keep the packed form within one array. */
  private static final int MAX_PACKED_MEMBERS = 1 << 16;

  private static final int MAX_PACKED_LENGTH = 1 << 14;

  private Members members;

  SortedSetValue(Members members) {
    this.members = members;
  }

  static boolean fitsPacked(long size, int memberLength, Layout layout) {
    return size <= Math.min(layout.sortedSetMaxEntries, MAX_PACKED_MEMBERS)
        && memberLength <= Math.min(layout.sortedSetMaxValue, MAX_PACKED_LENGTH);
  }

  @Override
  public int size() {
    return members.size();
  }

  public long find(byte[] member) {
    return members.find(member, 0, member.length);
  }

  public double scoreAt(long place) {
    return members.scoreAt(place);
  }

  public int rankAt(long place) {
    return members.rankAt(place);
  }

  /** The member's score, or NaN if it is absent. */
  public double score(byte[] member) {
    return score(member, 0, member.length);
  }

  public double score(byte[] member, int offset, int length) {
    long place = members.find(member, offset, length);
    return place < 0 ? Double.NaN : members.scoreAt(place);
  }

  /** How many members have a lower score or, if {@code orEqual}, no higher one. */
  public int countBelow(double score, boolean orEqual) {
    if (orEqual && score == Double.POSITIVE_INFINITY) {
      return size();
    }
    return members.countBelow(orEqual ? Math.nextUp(score) : score, Bytes.EMPTY);
  }

  /** The same by the members' bytes, which means something only where all scores are equal. */
  public int countBelow(byte[] member, boolean orEqual) {
    byte[] bound = orEqual ? Arrays.copyOf(member, member.length + 1) : member;
    return members.countBelow(Double.NaN, bound);
  }

  /** The ranks from {@code from} as a set of their own. */
  public SortedSetValue slice(int from, int count, Layout layout) {
    return builderOf(from, count, layout).build();
  }

  private SortedSetBuilder builderOf(int from, int count, Layout layout) {
    SortedSetBuilder builder = new SortedSetBuilder(layout, count);
    for (MemberCursor cursor = cursor(from, count, false); cursor.next(); ) {
      builder.add(cursor.array(), cursor.offset(), cursor.length(), cursor.score());
    }
    return builder;
  }

  /** Walks all members from the lowest. */
  public MemberCursor cursor() {
    return cursor(0, size(), false);
  }

  /** Walks the {@code count} ranks that start at {@code from}; in reverse, the highest first. */
  public MemberCursor cursor(int from, int count, boolean reverse) {
    return members.cursor(from, count, reverse);
  }

  /** Walks the members from a score on, for a caller that wants little but their scores. */
  public MemberCursor skimFrom(double score) {
    int from = countBelow(score, false);
    MemberCursor cursor = cursor(from, size() - from, false);
    cursor.skims = true;
    return cursor;
  }

  /** Visits about {@code count} members, and gives the position to go on from, or 0 at the end. */
  public long scan(long position, long count, Visitor visitor) {
    return members.scan(position, count, visitor);
  }

  @Override
  public void forEach(Consumer<ScoredMember> action) {
    for (MemberCursor cursor = cursor(); cursor.next(); ) {
      action.accept(ScoredMember.at(cursor.array(), cursor.start()));
    }
  }

  @Override
  public ScoredMember random(RandomGenerator random) {
    return members.random(random);
  }

  @Override
  public boolean drawsByWalking() {
    return members instanceof PackedMembers;
  }

  /** Leaves the compact form now if so many members, of up to this length, would not fit it. */
  public void prepareFor(long size, int memberLength, Layout layout) {
    if (members instanceof PackedMembers && !fitsPacked(size, memberLength, layout)) {
      members = builderOf(0, size(), layout).index();
    }
  }

  /** Adds the member that {@link #find} did not find. */
  public void insert(long absent, byte[] member, double score, Layout layout) {
    boolean wasPacked = members instanceof PackedMembers;
    prepareFor(size() + 1L, member.length, layout);
    long place = wasPacked && members instanceof IndexedMembers ? find(member) : absent;
    members.insert(place, member, 0, member.length, score);
  }

  public void rescore(long place, double score) {
    members.rescore(place, score);
  }

  /** Whether the member was there. */
  public boolean remove(byte[] member) {
    long place = find(member);
    if (place >= 0) {
      members.remove(place);
    }
    return place >= 0;
  }

  public void removeRanks(int from, int count) {
    members.removeRanks(from, count);
  }

  /** Throws an {@link IllegalStateException} if the structure is damaged. It reads all of it. */
  public void checkInvariants() {
    members.checkInvariants();
    byte[] previous = null;
    int rank = 0;
    for (MemberCursor cursor = cursor(); cursor.next(); rank++) {
      byte[] member = cursor.member();
      Members.check(
          previous == null
              || Scored.compare(previous, 0, cursor.score(), member, 0, member.length) < 0,
          "members ascend");
      long place = find(member);
      Members.check(place >= 0 && rankAt(place) == rank, "each member is found at its rank");
      previous = Scored.entry(member, 0, member.length, cursor.score());
    }
  }

  @Override
  public @Nullable HashTable<?> memberTable() {
    return members instanceof IndexedMembers large ? large.table : null;
  }

  @Override
  public Kind kind() {
    return Kind.ZSET;
  }

  @Override
  public String encoding(Layout layout) {
    return members instanceof PackedMembers ? "listpack" : "skiplist";
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + members.memory();
  }

  @Override
  public boolean isEmpty() {
    return size() == 0;
  }

  @Override
  public SortedSetValue copy() {
    return new SortedSetValue(members.copy());
  }

  @Override
  public @Nullable Region packed() {
    return members.packed();
  }
}
