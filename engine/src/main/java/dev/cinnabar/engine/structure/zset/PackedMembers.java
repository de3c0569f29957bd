package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;
import java.util.random.RandomGenerator;

/** A small sorted set: its size, then its {@link Scored} entries in order. A place is an offset. */
final class PackedMembers extends Members {
  private static final int OBJECT_BYTES = 16;

  private final Region region;

  PackedMembers() {
    this(Region.of(new byte[Integer.BYTES]));
  }

  PackedMembers(Region region) {
    this.region = region;
  }

  @Override
  int size() {
    return Bytes.getInt(region.array(), region.start());
  }

  @Override
  long find(byte[] member, int offset, int length) {
    byte[] array = region.array();
    for (int at = first(), end = region.end(); at < end; at = Scored.end(array, at)) {
      if (Prefixed.matches(array, at, member, offset, length)) {
        return at;
      }
    }
    return -1;
  }

  @Override
  double scoreAt(long place) {
    return Scored.score(region.array(), (int) place);
  }

  @Override
  int rankAt(long place) {
    int rank = 0;
    for (int at = first(); at < place; at = Scored.end(region.array(), at)) {
      rank++;
    }
    return rank;
  }

  @Override
  ScoredMember random(RandomGenerator random) {
    return ScoredMember.at(region.array(), skip(first(), random.nextInt(size())));
  }

  @Override
  int countBelow(double score, byte[] member) {
    return rankAt(seek(score, member, 0, member.length));
  }

  /** The position of the first entry that is not below this one. */
  private int seek(double score, byte[] member, int offset, int length) {
    byte[] array = region.array();
    int at = first();
    while (at < region.end() && Scored.compare(array, at, score, member, offset, length) < 0) {
      at = Scored.end(array, at);
    }
    return at;
  }

  @Override
  MemberCursor cursor(int from, int count, boolean reverse) {
    int[] positions = new int[count];
    for (int i = 0, at = skip(first(), from); i < count; i++, at = skip(at, 1)) {
      positions[reverse ? count - 1 - i : i] = at;
    }
    return new MemberCursor() {
      private int index = -1;

      @Override
      public boolean next() {
        return ++index < positions.length;
      }

      @Override
      public double score() {
        return scoreAt(start());
      }

      @Override
      public byte[] array() {
        return region.array();
      }

      @Override
      public int start() {
        return positions[index];
      }
    };
  }

  @Override
  long scan(long position, long count, SortedSetValue.Visitor visitor) {
    cursor(0, size(), false).forEach(visitor);
    return 0;
  }

  @Override
  void insert(long absent, byte[] member, int offset, int length, double score) {
    insertAt(seek(score, member, offset, length), member, offset, length, score);
  }

  /** Adds a member that belongs after all the others. */
  void append(byte[] member, int offset, int length, double score) {
    insertAt(region.end(), member, offset, length, score);
  }

  private void insertAt(int at, byte[] member, int offset, int length, double score) {
    region.splice(at, 0, Scored.size(length));
    write(at, member, offset, length, score);
    addToSize(1);
  }

  private void write(int at, byte[] member, int offset, int length, double score) {
    Prefixed.write(region.array(), at, member, offset, length);
    // Redis's compact form has no negative zero, and adding zero drops that sign.
    Scored.setScore(region.array(), at, score + 0.0);
  }

  @Override
  void rescore(long place, double score) {
    byte[] array = region.array();
    int from = (int) place;
    byte[] member = Prefixed.copy(array, from);
    int size = Scored.size(member.length);
    int to = seek(score, member, 0, member.length);
    if (to > from) {
      to -= size;
      System.arraycopy(array, from + size, array, from, to - from);
    } else {
      System.arraycopy(array, to, array, to + size, from - to);
    }
    write(to, member, 0, member.length, score);
  }

  @Override
  void remove(long place) {
    removeAt((int) place, 1);
  }

  @Override
  void removeRanks(int from, int count) {
    removeAt(skip(first(), from), count);
  }

  private void removeAt(int at, int count) {
    region.splice(at, skip(at, count) - at, 0);
    addToSize(-count);
  }

  private int first() {
    return region.start() + Integer.BYTES;
  }

  private int skip(int at, int entries) {
    int position = at;
    for (int i = 0; i < entries; i++) {
      position = Scored.end(region.array(), position);
    }
    return position;
  }

  private void addToSize(int change) {
    Bytes.putInt(region.array(), region.start(), size() + change);
  }

  @Override
  PackedMembers copy() {
    return new PackedMembers(region.copy());
  }

  @Override
  long memory() {
    return OBJECT_BYTES + region.memory();
  }

  @Override
  Region packed() {
    return region;
  }

  @Override
  void checkInvariants() {
    check(skip(first(), size()) == region.end(), "the entries fill the region");
  }
}
