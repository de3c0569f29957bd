package dev.cinnabar.engine.structure.hash;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;
import static dev.cinnabar.engine.structure.PackedList.ABSENT;

import dev.cinnabar.engine.structure.PackedList;
import dev.cinnabar.engine.structure.Region;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Names and values in turn, in the order in which they came. None has a deadline. */
final class PackedFields implements Fields {
  private static final int OBJECT_BYTES = 32;
  private static final int PAIR = 2;

  private final PackedList list;

  PackedFields(PackedList list) {
    this.list = list;
  }

  Region region() {
    return list.region();
  }

  @Override
  public int size() {
    return list.count() / PAIR;
  }

  @Override
  public @Nullable Field get(byte[] name) {
    int at = find(name);
    return at == ABSENT ? null : fieldAt(at);
  }

  @Override
  public boolean put(byte[] name, byte[] value, boolean keepDeadline) {
    int at = find(name);
    if (at == ABSENT) {
      list.insertPair(list.end(), name, value);
    } else {
      list.replace(list.next(at), value, 0, value.length);
    }
    return at == ABSENT;
  }

  @Override
  public boolean remove(byte[] name) {
    int at = find(name);
    if (at != ABSENT) {
      list.remove(at, PAIR);
    }
    return at != ABSENT;
  }

  @Override
  public Field random(RandomGenerator random) {
    return fieldAt(list.skip(list.first(), PAIR * random.nextInt(size())));
  }

  @Override
  public long scan(long cursor, long count, Consumer<Field> action) {
    for (int at = list.first(); at < list.end(); at = list.skip(at, PAIR)) {
      action.accept(fieldAt(at));
    }
    return 0;
  }

  @Override
  public PackedFields copy() {
    return new PackedFields(list.copy());
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + region().memory();
  }

  private int find(byte[] name) {
    return list.find(name, 0, name.length, PAIR);
  }

  private Field fieldAt(int at) {
    return new Field(list.array(), at, NO_DEADLINE);
  }
}
