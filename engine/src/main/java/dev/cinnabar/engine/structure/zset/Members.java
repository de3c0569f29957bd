package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Region;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One of the two forms of a {@link SortedSetValue}, which describes these operations. */
abstract sealed class Members permits PackedMembers, IndexedMembers {
  abstract int size();

  abstract long find(byte[] member, int offset, int length);

  abstract double scoreAt(long place);

  abstract int rankAt(long place);

  abstract ScoredMember random(RandomGenerator random);

  abstract int countBelow(double score, byte[] member);

  abstract MemberCursor cursor(int from, int count, boolean reverse);

  abstract long scan(long position, long count, SortedSetValue.Visitor visitor);

  abstract void insert(long absent, byte[] member, int offset, int length, double score);

  abstract void rescore(long place, double score);

  abstract void remove(long place);

  abstract void removeRanks(int from, int count);

  abstract Members copy();

  abstract long memory();

  abstract @Nullable Region packed();

  /** Checks what only this form knows. */
  abstract void checkInvariants();

  static void check(boolean condition, String invariant) {
    if (!condition) {
      throw new IllegalStateException("A sorted set broke this invariant: " + invariant);
    }
  }
}
