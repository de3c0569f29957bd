package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * How a key and its value are stored. A small value lies in one run of bytes with its key:
 *
 * <pre>prefixed key | access stamp (3) | kind (1) | spare bytes (1) | packed value | spare</pre>
 *
 * <p>Any other value is an object, held beside such an array that stops before the value.
 */
public final class Entries {
  private static final int KIND_AT = 3;
  private static final int SPARE_AT = 4;
  private static final int HEADER = 5;
  private static final int MAX_SPARE = 0xff;
  private static final int INLINE_LIMIT = 1024;

  private static final class Holder extends Headed {
    private static final int OBJECT_BYTES = 24;

    final Value value;

    Holder(byte[] head, Value value) {
      super(head);
      this.value = value;
    }
  }

  private Entries() {}

  /** The value in a place, to be read only. */
  public static Value value(HashTable<Object> table, long place) {
    if (table.object(place) instanceof Holder holder) {
      return holder.value;
    }
    byte[] array = table.array(place);
    int header = Prefixed.end(array, table.start(place));
    int end = table.end(place) - (array[header + SPARE_AT] & 0xff);
    return typeAt(array, header).unpack(Region.lent(array, header + HEADER, end));
  }

  /** The value of an entry that is an object or a copy. Changing it changes the entry. */
  public static Value value(Object entry) {
    if (entry instanceof byte[] array) {
      int header = Prefixed.end(array, 0);
      int end = array.length - (array[header + SPARE_AT] & 0xff);
      return typeAt(array, header).unpack(new Region(array, header + HEADER, end));
    }
    return ((Holder) entry).value;
  }

  private static ValueType<?> typeAt(byte[] array, int header) {
    return ValueType.ofStored(array[header + KIND_AT]);
  }

  /** The heap that the entry in a place takes, without its slot. */
  public static long memory(HashTable<Object> table, long place) {
    Object entry = table.object(place);
    return entry == null
        ? 1 + table.end(place) - table.start(place)
        : Sizes.of(Headed.head(entry)) + extraMemory(entry);
  }

  public static int stamp(HashTable<Object> table, long place) {
    return stampAt(table.array(place), table.start(place));
  }

  static int stampAt(byte[] array, int start) {
    return Bytes.getInt(array, Prefixed.end(array, start)) & AccessClock.MASK;
  }

  static void setStamp(byte[] head, int start, int stamp) {
    int at = Prefixed.end(head, start);
    int old = Bytes.getInt(head, at);
    if ((old & AccessClock.MASK) != stamp) {
      Bytes.putInt(head, at, (old & ~AccessClock.MASK) | stamp);
    }
  }

  /** The heap that an entry takes besides the array that the table counts. */
  static long extraMemory(@Nullable Object entry) {
    return entry instanceof Holder holder ? Holder.OBJECT_BYTES + holder.value.memory() : 0;
  }

  static Object copy(Object entry) {
    byte[] head = Headed.head(entry).clone();
    return entry instanceof Holder holder ? new Holder(head, holder.value.copy()) : head;
  }

  static Object of(byte[] key, Value value, int stamp) {
    Region region = value.packed();
    if (region != null && region.length() <= INLINE_LIMIT) {
      byte[] entry = head(key, value.kind(), stamp, region.length());
      int length = region.length();
      System.arraycopy(region.array(), region.start(), entry, entry.length - length, length);
      return entry;
    }
    return new Holder(head(key, value.kind(), stamp, 0), value);
  }

  private static byte[] head(byte[] key, Kind kind, int stamp, int valueLength) {
    byte[] head = Prefixed.entry(key, 0, key.length, HEADER + valueLength);
    Bytes.putInt(head, Prefixed.size(key.length), kind.ordinal() << 24 | stamp);
    return head;
  }

  /** The entry for a value that was read from {@code old} and has changed since. */
  static Object updated(Object old, byte[] key, Value value) {
    Region region = value.packed();
    if (old instanceof Holder && (region == null || region.length() > INLINE_LIMIT / 2)) {
      return old;
    }
    if (region != null && isEntryOf(key, region)) {
      region.array()[region.start() - HEADER + SPARE_AT] = (byte) spare(region);
      return region.array();
    }
    return of(key, value, stampAt(Headed.head(old), 0));
  }

  /** Whether the region's own array can serve as the key's entry. */
  private static boolean isEntryOf(byte[] key, Region region) {
    return region.length() <= INLINE_LIMIT
        && spare(region) <= MAX_SPARE
        && region.start() == Prefixed.size(key.length) + HEADER
        && Prefixed.matches(region.array(), 0, key, 0, key.length);
  }

  private static int spare(Region region) {
    return region.array().length - region.end();
  }

  /** Writes a value over one of about its size, which leaves no hole and no garbage. */
  static boolean overwrite(HashTable<Object> table, long place, Value value) {
    Region region = value.packed();
    if (region == null || table.isShared(place)) {
      return false;
    }
    if (table.object(place) instanceof Holder holder) {
      return holder.value instanceof StringValue old
          && value instanceof StringValue string
          && old.takeOver(string);
    }
    byte[] array = table.array(place);
    int header = Prefixed.end(array, table.start(place));
    int spare = table.end(place) - header - HEADER - region.length();
    if (spare < 0 || spare >= 2 * Long.BYTES) {
      return false;
    }
    array[header + KIND_AT] = (byte) value.kind().ordinal();
    array[header + SPARE_AT] = (byte) spare;
    System.arraycopy(region.array(), region.start(), array, header + HEADER, region.length());
    return true;
  }
}
