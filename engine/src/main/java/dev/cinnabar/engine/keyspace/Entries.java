package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.Bytes;

/**
 * How a key and its value are stored. A small value shares one array with its key:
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

  public static byte[] key(Object entry) {
    return Prefixed.copy(Headed.head(entry), 0);
  }

  public static Value value(Object entry) {
    if (entry instanceof byte[] array) {
      int header = Prefixed.end(array, 0);
      int end = array.length - (array[header + SPARE_AT] & 0xff);
      return ValueType.ofStored(array[header + KIND_AT])
          .unpack(new Region(array, header + HEADER, end));
    }
    return ((Holder) entry).value;
  }

  public static int stamp(Object entry) {
    byte[] head = Headed.head(entry);
    return Bytes.getInt(head, Prefixed.end(head, 0)) & AccessClock.MASK;
  }

  static void setStamp(Object entry, int stamp) {
    byte[] head = Headed.head(entry);
    int at = Prefixed.end(head, 0);
    int old = Bytes.getInt(head, at);
    if ((old & AccessClock.MASK) != stamp) {
      Bytes.putInt(head, at, (old & ~AccessClock.MASK) | stamp);
    }
  }

  /** The heap that an entry takes besides the array that the table counts. */
  static long extraMemory(Object entry) {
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
    return of(key, value, stamp(old));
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

  /** Writes a value over a small one of about its size, which spares the collector. */
  static boolean overwrite(Object entry, Value value) {
    Region region = value.packed();
    if (region == null || !(entry instanceof byte[] array)) {
      return false;
    }
    int header = Prefixed.end(array, 0);
    int spare = array.length - header - HEADER - region.length();
    if (spare < 0 || spare >= 2 * Long.BYTES) {
      return false;
    }
    array[header + KIND_AT] = (byte) value.kind().ordinal();
    array[header + SPARE_AT] = (byte) spare;
    System.arraycopy(region.array(), region.start(), array, header + HEADER, region.length());
    return true;
  }
}
