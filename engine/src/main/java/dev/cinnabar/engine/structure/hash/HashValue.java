package dev.cinnabar.engine.structure.hash;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.PackedList;
import dev.cinnabar.engine.structure.Population;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Fields with values, and perhaps with deadlines. A hash is packed until it outgrows the {@link
 * Layout}'s limits or gets its first deadline, and is a table ever after.
 *
 * <p>It has no clock: a field that is due stays until {@link #removeDue}.
 */
public final class HashValue extends Value implements Population<Field> {
  public static final ValueType<HashValue> TYPE =
      new ValueType<>(Kind.HASH) {
        @Override
        public HashValue create() {
          return new HashValue(new PackedFields(new PackedList()), true);
        }

        @Override
        public HashValue unpack(Region region) {
          return new HashValue(new PackedFields(new PackedList(region)), true);
        }
      };

  private static final int OBJECT_BYTES = 24;

  /** Whatever the settings allow, a packed hash stays well inside the largest array. */
  private static final int MAX_PACKED_BYTES = 1 << 30;

  private Fields fields;

  /** Whether it has always been within the limits, in which case Redis would keep it packed. */
  private boolean small;

  private HashValue(Fields fields, boolean small) {
    this.fields = fields;
    this.small = small;
  }

  @Override
  public int size() {
    return fields.size();
  }

  public @Nullable Field get(byte[] name) {
    return fields.get(name);
  }

  /** Sets a field, which loses any deadline, and says whether it is new. */
  public boolean put(byte[] name, byte[] value, Layout layout) {
    return store(name, value, false, layout);
  }

  /** As {@link #put}, but the field keeps its deadline. */
  public void update(byte[] name, byte[] value, Layout layout) {
    store(name, value, true, layout);
  }

  private boolean store(byte[] name, byte[] value, boolean keepDeadline, Layout layout) {
    if (small && !fitsPacked(name, value, layout)) {
      outgrow(layout);
    }
    boolean added = fields.put(name, value, keepDeadline);
    if (small) {
      expect(size(), layout);
    }
    return added;
  }

  private boolean fitsPacked(byte[] name, byte[] value, Layout layout) {
    return Math.max(name.length, value.length) <= layout.hashMaxValue
        && fields.memory() + name.length + value.length <= MAX_PACKED_BYTES;
  }

  /** Leaves the packed form at once if this many fields would not fit it. */
  public void expect(long count, Layout layout) {
    if (count > layout.hashMaxEntries) {
      outgrow(layout);
    }
  }

  private void outgrow(Layout layout) {
    small = false;
    toTable(layout);
  }

  private HashTable<byte[]> toTable(Layout layout) {
    if (fields instanceof TableFields large) {
      return large.table;
    }
    TableFields large = new TableFields(layout.newTable(size()));
    forEach(field -> large.put(field.name(), field.value(), false));
    fields = large;
    return large.table;
  }

  public boolean remove(byte[] name) {
    return fields.remove(name);
  }

  /** Gives a field that exists a deadline, or {@link HashTable#NO_DEADLINE}. */
  public void setDeadline(byte[] name, long deadline, Layout layout) {
    if (deadline != HashTable.NO_DEADLINE || fields instanceof TableFields) {
      HashTable<byte[]> table = toTable(layout);
      table.setDeadline(table.find(name), deadline);
    }
  }

  public boolean hasDeadlines() {
    return nextDeadline() != NEVER;
  }

  @Override
  public long nextDeadline() {
    return fields instanceof TableFields large ? large.table.nextDeadline() : NEVER;
  }

  @Override
  public List<byte[]> removeDue(long now, int limit) {
    List<byte[]> due =
        fields instanceof TableFields large ? large.table.due(now, limit) : List.of();
    due.forEach(fields::remove);
    return due;
  }

  @Override
  public void forEach(Consumer<Field> action) {
    fields.scan(0, Long.MAX_VALUE, action);
  }

  /**
   * Visits about {@code count} fields from a cursor, or all of a small hash, and gives the next
   * cursor. Both the first and the last cursor are 0.
   */
  public long scan(long cursor, long count, Consumer<Field> action) {
    return small ? fields.scan(0, Long.MAX_VALUE, action) : fields.scan(cursor, count, action);
  }

  @Override
  public Field random(RandomGenerator random) {
    return fields.random(random);
  }

  @Override
  public boolean drawsByWalking() {
    return fields instanceof PackedFields;
  }

  @Override
  public @Nullable HashTable<?> memberTable() {
    return fields instanceof TableFields large ? large.table : null;
  }

  @Override
  public Kind kind() {
    return Kind.HASH;
  }

  @Override
  public String encoding(Layout layout) {
    if (fields instanceof PackedFields) {
      return "listpack";
    }
    return small ? "listpackex" : "hashtable";
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + fields.memory();
  }

  @Override
  public boolean isEmpty() {
    return size() == 0;
  }

  @Override
  public HashValue copy() {
    return new HashValue(fields.copy(), small);
  }

  @Override
  public @Nullable Region packed() {
    return fields instanceof PackedFields packed ? packed.region() : null;
  }

  /** Throws unless the count is right, each field is found by name and no deadline is missed. */
  public void checkInvariants() {
    int[] count = {0};
    forEach(
        field -> {
          count[0]++;
          boolean missed =
              field.deadline() != HashTable.NO_DEADLINE && field.deadline() < nextDeadline();
          if (missed || !field.equals(get(field.name()))) {
            throw new IllegalStateException("Field " + count[0] + " is misplaced");
          }
        });
    if (count[0] != size()) {
      throw new IllegalStateException("Found " + count[0] + " fields of " + size());
    }
  }
}
