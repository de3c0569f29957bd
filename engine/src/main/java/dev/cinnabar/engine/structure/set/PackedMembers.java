package dev.cinnabar.engine.structure.set;

import static dev.cinnabar.engine.structure.PackedList.ABSENT;

import dev.cinnabar.engine.structure.PackedList;
import dev.cinnabar.engine.structure.Region;
import java.util.random.RandomGenerator;

/** A few short members, in the order in which they came. */
final class PackedMembers implements Members {
  private static final int OBJECT_BYTES = 32;

  private final PackedList list;

  PackedMembers(PackedList list) {
    this.list = list;
  }

  @Override
  public int size() {
    return list.count();
  }

  @Override
  public boolean contains(byte[] member, int offset, int length) {
    return list.find(member, offset, length, 1) != ABSENT;
  }

  @Override
  public boolean add(byte[] member, int offset, int length) {
    boolean absent = !contains(member, offset, length);
    if (absent) {
      list.insert(list.end(), member, offset, length);
    }
    return absent;
  }

  @Override
  public boolean remove(byte[] member) {
    int at = list.find(member, 0, member.length, 1);
    if (at != ABSENT) {
      list.remove(at, 1);
    }
    return at != ABSENT;
  }

  @Override
  public byte[] random(RandomGenerator random) {
    return list.get(list.skip(list.first(), random.nextInt(size())));
  }

  @Override
  public MemberCursor scan(long cursor, long count) {
    return new MemberCursor() {
      private int at = ABSENT;

      @Override
      public boolean next() {
        at = at == ABSENT ? list.first() : list.next(at);
        return at < list.end();
      }

      @Override
      byte[] array() {
        return list.array();
      }

      @Override
      int position() {
        return at;
      }
    };
  }

  @Override
  public String encoding() {
    return "listpack";
  }

  @Override
  public Region packed() {
    return list.region();
  }

  @Override
  public PackedMembers copy() {
    return new PackedMembers(list.copy());
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + list.region().memory();
  }
}
