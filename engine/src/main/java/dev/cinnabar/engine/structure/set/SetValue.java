package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.PackedList;
import dev.cinnabar.engine.structure.Population;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Longs;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Distinct byte strings. A set starts as sorted integers, is packed as text from its first other
 * member, and becomes a table when it outgrows the {@link Layout}'s limits. It never goes back.
 */
public final class SetValue extends Value implements Population<ByteString> {
  public static final ValueType<SetValue> TYPE =
      new ValueType<>(Kind.SET) {
        @Override
        public SetValue create() {
          return new SetValue(new IntegerMembers());
        }

        @Override
        public SetValue unpack(Region region) {
          return new SetValue(
              IntegerMembers.isFormOf(region)
                  ? new IntegerMembers(region)
                  : new PackedMembers(new PackedList(region)));
        }
      };

  private static final int OBJECT_BYTES = 16;

  /** Whatever the settings allow, a packed set stays well inside the largest array. */
  private static final int MAX_PACKED_BYTES = 1 << 30;

  private static final int MAX_INTEGERS = MAX_PACKED_BYTES / (1 + Longs.MAX_LENGTH);

  private Members members;

  private SetValue(Members members) {
    this.members = members;
  }

  Members members() {
    return members;
  }

  @Override
  public int size() {
    return members.size();
  }

  public boolean contains(byte[] member) {
    return members.contains(member, 0, member.length);
  }

  /** Whether the member is new. */
  public boolean add(byte[] member, Layout layout) {
    return add(member, 0, member.length, layout);
  }

  boolean add(byte[] member, int offset, int length, Layout layout) {
    if (members instanceof TableMembers) {
      return members.add(member, offset, length);
    }
    if (members instanceof IntegerMembers integers) {
      if (Longs.isLong(member, offset, length)) {
        return addWithin(
            Math.min(layout.setMaxIntegers, MAX_INTEGERS), member, offset, length, layout);
      }
      if (size() < layout.setMaxEntries && integers.longestText() <= layout.setMaxValue) {
        toPacked();
      } else {
        toTable(layout);
        return members.add(member, offset, length);
      }
    }
    boolean fits = length <= layout.setMaxValue && memory() + length <= MAX_PACKED_BYTES;
    return addWithin(fits ? layout.setMaxEntries : 0, member, offset, length, layout);
  }

  /** Adds to a compact form, or to a table if that would then have more members than the limit. */
  private boolean addWithin(long limit, byte[] member, int offset, int length, Layout layout) {
    if (size() >= limit && !members.contains(member, offset, length)) {
      toTable(layout);
    }
    return members.add(member, offset, length);
  }

  /** Says how many were new. Like Redis, it picks the form by how many there are to add. */
  public int addAll(List<byte[]> additions, Layout layout) {
    int count = additions.size();
    if (isEmpty()
        && count > 0
        && (count > layout.setMaxIntegers || !Longs.isLong(additions.get(0)))) {
      members = new PackedMembers(new PackedList());
    }
    if (!(members instanceof TableMembers)
        && count > (holdsIntegers() ? layout.setMaxIntegers : layout.setMaxEntries)) {
      toTable(layout);
    }
    int added = 0;
    for (int i = 0; i < count; i++) {
      added += add(additions.get(i), layout) ? 1 : 0;
    }
    return added;
  }

  private void toPacked() {
    moveTo(new PackedMembers(new PackedList()));
  }

  private void toTable(Layout layout) {
    moveTo(new TableMembers(layout.newTable(size())));
  }

  private void moveTo(Members target) {
    lendAll(target::add);
    members = target;
  }

  boolean holdsIntegers() {
    return members instanceof IntegerMembers;
  }

  public boolean remove(byte[] member) {
    return members.remove(member);
  }

  public MemberCursor cursor() {
    return scan(0, Long.MAX_VALUE);
  }

  /** Walks about {@code count} members from where a scan stopped, or all of a small set. */
  public MemberCursor scan(long cursor, long count) {
    return members.scan(cursor, count);
  }

  /** Visits every member without copying it. */
  public void lendAll(ByteSink sink) {
    for (MemberCursor cursor = cursor(); cursor.next(); ) {
      cursor.lend(sink);
    }
  }

  /** Visits a copy of every member. */
  @Override
  public void forEach(Consumer<ByteString> action) {
    for (MemberCursor cursor = cursor(); cursor.next(); ) {
      action.accept(new ByteString(cursor.member()));
    }
  }

  @Override
  public ByteString random(RandomGenerator random) {
    return new ByteString(members.random(random));
  }

  @Override
  public boolean drawsByWalking() {
    return members instanceof PackedMembers;
  }

  @Override
  public @Nullable HashTable<?> memberTable() {
    return members instanceof TableMembers large ? large.table : null;
  }

  @Override
  public Kind kind() {
    return Kind.SET;
  }

  @Override
  public String encoding(Layout layout) {
    return members.encoding();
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
  public SetValue copy() {
    return new SetValue(members.copy());
  }

  @Override
  public @Nullable Region packed() {
    return members.packed();
  }

  /** Throws unless the count is right and a search finds each member. */
  public void checkInvariants() {
    int count = 0;
    for (MemberCursor cursor = cursor(); cursor.next(); count++) {
      if (!contains(cursor.member())) {
        throw new IllegalStateException("Member " + count + " is misplaced");
      }
    }
    if (count != size()) {
      throw new IllegalStateException("Found " + count + " members of " + size());
    }
  }
}
