package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A table. These methods ignore metatables, the read-only flag and the memory limit, which bind
 * only scripts; {@link Call#rawSet} writes on a script's behalf.
 *
 * <p>As in Lua, the keys from 1 to a power of two live in an array if more than half of them are in
 * use, and the split is reconsidered only when the rest runs out of room. So the order of keys and
 * the length of a table with holes are Lua's.
 */
public final class LuaTable extends HashPart {
  /** The size of an empty table. */
  public static final int OVERHEAD = 40;

  private static final int MAX_ARRAY_BITS = 26;

  /** Read its values through {@link NumberBlocks}. */
  @Nullable Object[] array = Lua.NOTHING;

  @Nullable LuaTable metatable;
  boolean readOnly;

  public LuaTable() {}

  /** A table with room for the keys 1 to {@code positions}, and for this many others. */
  public LuaTable(int positions, int otherKeys) {
    if (positions > 0) {
      array = new Object[positions];
    }
    if (otherKeys > 0) {
      resetNodes(otherKeys);
    }
  }

  /** A table of these values from key 1 on. It takes over the array, which must be an Object[]. */
  public static LuaTable listOf(@Nullable Object... values) {
    if (values.getClass() != Object[].class) {
      throw new IllegalArgumentException(
          "Needs an Object[], not a " + values.getClass().getSimpleName());
    }
    LuaTable list = new LuaTable();
    list.array = values;
    return list;
  }

  /** The most that a table of this shape takes, if it holds no strings or tables of its own. */
  public static long sizeOf(long positions, long otherKeys) {
    return OVERHEAD
        + positions * (4 + Census.NUMBER_BYTES)
        + otherKeys * (12 + 2 * Census.NUMBER_BYTES);
  }

  public @Nullable Object get(int key) {
    return key > 0 && key <= array.length
        ? NumberBlocks.get(array, key - 1)
        : valueAt(slotOf((double) key));
  }

  public @Nullable Object get(LuaString key) {
    return valueAt(slotOf(key));
  }

  public @Nullable Object get(String key) {
    return get(LuaString.of(key));
  }

  public @Nullable Object get(@Nullable Object key) {
    if (key instanceof Double number) {
      return getNumber(number);
    }
    return key == null ? null : valueAt(slotOf(key));
  }

  @Nullable Object getNumber(double key) {
    return isInArray(key) ? NumberBlocks.get(array, (int) key - 1) : valueAt(slotOf(key));
  }

  /** What stands for the key one above this index: a value, or one of {@link NumberBlocks}. */
  @Nullable Object elementAt(int index) {
    return index < array.length ? array[index] : valueAt(slotOf(index + 1.0));
  }

  boolean isInArray(double key) {
    int whole = (int) key;
    return whole == key && whole > 0 && whole <= array.length;
  }

  public void set(int key, @Nullable Object value) {
    put(key, value, null);
  }

  public void set(String key, @Nullable Object value) {
    set(LuaString.of(key), value);
  }

  public void set(LuaString key, @Nullable Object value) {
    int slot = slotOf(key);
    if (slot == ABSENT) {
      add(key, value, null);
    } else {
      entries[slot + 1] = value;
    }
  }

  /** Sets a key, which must not be NaN. A nil value removes it. */
  public void set(Object key, @Nullable Object value) {
    put(key, value, null);
  }

  /** Adds a {@linkplain LuaFunction#pure pure} function. */
  public void define(String name, LuaFunction.Body body) {
    set(name, LuaFunction.pure(body));
  }

  void put(int key, @Nullable Object value, @Nullable Activation payer) {
    if (key > 0 && key <= array.length) {
      array[key - 1] = value;
    } else {
      put(Lua.number(key), value, payer);
    }
  }

  void put(Object key, @Nullable Object value, @Nullable Activation payer) {
    if (key instanceof Double number && isInArray(number)) {
      array[number.intValue() - 1] = value;
      return;
    }
    int slot = slotOf(key);
    if (slot != ABSENT) {
      entries[slot + 1] = value;
    } else {
      add(key, value, payer);
    }
  }

  private void add(Object key, @Nullable Object value, @Nullable Activation payer) {
    if (!insert(key, value)) {
      reshape(key, payer);
      put(key, value, payer);
    }
  }

  /** The result of {@code #}: a key in use whose successor is not, or 0. */
  public int length() {
    int used = array.length;
    if (used > 0 && array[used - 1] == null) {
      return border(0, used);
    } else if (!hasNodes()) {
      return used;
    }
    int unused = used + 1;
    while (get(unused) != null) {
      if (unused > Integer.MAX_VALUE / 2) {
        return firstBorder();
      }
      used = unused;
      unused *= 2;
    }
    return border(used, unused);
  }

  private int border(int used, int unused) {
    while (unused - used > 1) {
      int middle = (used + unused) >>> 1;
      if (elementAt(middle - 1) == null) {
        unused = middle;
      } else {
        used = middle;
      }
    }
    return used;
  }

  private int firstBorder() {
    int used = 0;
    while (get(used + 1) != null) {
      used++;
    }
    return used;
  }

  /**
   * The cursor of the next entry in the order of {@code pairs}, or 0 after the last one.
   *
   * <pre>{@code
   * for (int at = table.next(0); at != 0; at = table.next(at)) use(table.key(at), table.value(at));
   * }</pre>
   */
  public int next(int cursor) {
    int at = cursor;
    while (at < array.length) {
      if (array[at++] != null) {
        return at;
      }
    }
    for (int slot = 2 * (at - array.length); slot < entries.length; slot += 2) {
      if (entries[slot + 1] != null) {
        return cursorAt(slot);
      }
    }
    return 0;
  }

  public Object key(int cursor) {
    return cursor <= array.length ? Lua.number(cursor) : requireNonNull(entries[slotAt(cursor)]);
  }

  public Object value(int cursor) {
    return requireNonNull(
        cursor <= array.length ? NumberBlocks.get(array, cursor - 1) : valueAt(slotAt(cursor)));
  }

  /** The cursor of a key, which is 0 for nil and {@link #ABSENT} for a key that was never here. */
  int cursorOf(@Nullable Object key) {
    if (key == null) {
      return 0;
    } else if (key instanceof Double number && isInArray(number)) {
      return number.intValue();
    }
    int slot = slotOf(key);
    return slot == ABSENT ? ABSENT : cursorAt(slot);
  }

  /** Whether a key that was at this cursor is certainly still there. */
  boolean hasAt(int cursor, Object key) {
    return cursor <= array.length
        ? key instanceof Double number && number == cursor
        : cursor <= capacity() && entries[slotAt(cursor)] == key;
  }

  /** The highest cursor. A traversal takes this many steps, however few entries there are. */
  public int capacity() {
    return array.length + entries.length / 2;
  }

  private int cursorAt(int slot) {
    return array.length + slot / 2 + 1;
  }

  private int slotAt(int cursor) {
    return 2 * (cursor - array.length - 1);
  }

  public @Nullable LuaTable metatable() {
    return metatable;
  }

  public void setMetatable(@Nullable LuaTable metatable) {
    this.metatable = metatable;
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  /** Stops or lets scripts change this table's entries and replace its metatable. */
  public void setReadOnly(boolean readOnly) {
    this.readOnly = readOnly;
  }

  /** Makes this table read-only, and likewise its metatable and values that are not so already. */
  public void freeze() {
    readOnly = true;
    if (metatable != null && !metatable.readOnly) {
      metatable.freeze();
    }
    for (int at = next(0); at != 0; at = next(at)) {
      if (value(at) instanceof LuaTable inner && !inner.readOnly) {
        inner.freeze();
      }
    }
  }

  /** A writable table with the same entries and metatable. */
  public LuaTable copy() {
    LuaTable copy = new LuaTable();
    for (int at = next(0); at != 0; at = next(at)) {
      copy.set(key(at), value(at));
    }
    copy.metatable = metatable;
    return copy;
  }

  /** Divides the keys, and one that is about to be added, afresh between array and nodes. */
  private void reshape(Object newKey, @Nullable Activation payer) {
    int named = array.length == 0 && !(newKey instanceof Double) ? countIfNoneIsANumber() : -1;
    if (named >= 0) {
      resize(0, named + 1, payer);
      return;
    } else if (isJustPastFullArray(newKey)) {
      resize(capacityFor(array.length + 1), 0, payer);
      return;
    }
    // Element b counts the keys above 2^(b-1) and up to 2^b; the last one counts all other keys.
    int[] counts = new int[MAX_ARRAY_BITS + 2];
    counts[sizeClass(newKey)]++;
    for (int end = 1; end / 2 < array.length; end *= 2) {
      counts[sizeClass(end)] += countInArray(end / 2, Math.min(end, array.length));
    }
    for (int slot = 0; slot < entries.length; slot += 2) {
      counts[sizeClass(entries[slot])] += entries[slot + 1] == null ? 0 : 1;
    }
    int positions = 0;
    int inArray = 0;
    int total = 0;
    for (int bits = 0; bits < counts.length; bits++) {
      total += counts[bits];
      if (bits <= MAX_ARRAY_BITS && total > (1 << bits) / 2) {
        positions = 1 << bits;
        inArray = total;
      }
    }
    resize(positions, total - inArray, payer);
  }

  /** Whether the table is a plain list that is being appended to. */
  private boolean isJustPastFullArray(Object key) {
    return !hasNodes()
        && key instanceof Double number
        && number == array.length + 1
        && array.length < 1 << MAX_ARRAY_BITS
        && countInArray(0, array.length) == array.length;
  }

  /** The number of keys outside the array, or -1 if one of them might belong in it. */
  private int countIfNoneIsANumber() {
    int count = 0;
    for (int slot = 0; slot < entries.length; slot += 2) {
      if (entries[slot] instanceof Double) {
        return -1;
      }
      count += entries[slot + 1] == null ? 0 : 1;
    }
    return count;
  }

  private void resize(int positions, int others, @Nullable Activation payer) {
    if (payer != null) {
      payer.work(array.length >> 4);
      payer.charge(sizeOf(Math.max(positions - array.length, 0), capacityFor(others)));
    }
    resize(positions, others);
  }

  private int countInArray(int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += array[i] == null ? 0 : 1;
    }
    return count;
  }

  private static int sizeClass(@Nullable Object key) {
    return key instanceof Double number && number == number.intValue()
        ? sizeClass(number.intValue())
        : MAX_ARRAY_BITS + 1;
  }

  private static int sizeClass(int key) {
    return Math.min(Integer.SIZE - Integer.numberOfLeadingZeros(key - 1), MAX_ARRAY_BITS + 1);
  }

  /** Makes the array hold at least this many positions. */
  void extendArray(int positions) {
    if (positions > array.length) {
      resize(positions, hasNodes() ? entries.length / 2 : 0);
    }
  }

  private void resize(int positions, int otherKeys) {
    @Nullable Object[] oldArray = array;
    @Nullable Object[] oldEntries = entries;
    @Nullable Object[] newArray =
        positions == array.length ? array : Arrays.copyOf(array, positions);
    resetNodes(otherKeys);
    array = newArray;
    for (int i = positions; i < oldArray.length; i++) {
      if (oldArray[i] != null) {
        set(i + 1, NumberBlocks.get(oldArray, i));
      }
    }
    for (int slot = oldEntries.length - 2; slot >= 0; slot -= 2) {
      Object key = oldEntries[slot];
      Object value = oldEntries[slot + 1];
      if (value != null && key instanceof LuaString) {
        insert(key, value);
      } else if (value != null) {
        set(requireNonNull(key), value);
      }
    }
  }

  @Override
  long survey(Census census) {
    census.add(metatable);
    long nodes = hasNodes() ? census.addAll(entries) + Census.arrayBytes(entries.length / 2) : 0;
    return OVERHEAD
        + nodes
        + (array.length == 0 ? 0 : census.addAll(array) + NumberBlocks.bytesIn(array));
  }
}
