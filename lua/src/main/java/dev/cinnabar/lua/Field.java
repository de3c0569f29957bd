package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One place in the source that names a constant key. It remembers the slot in which it last found
 * the key, and the very string that was there, so that the next access is one comparison.
 */
final class Field {
  private final Origin origin;
  private final int line;
  private LuaString key;
  private int slot = Integer.MAX_VALUE;

  /** The origin is that of the table. */
  Field(LuaString key, Origin origin, int line) {
    this.key = key;
    this.origin = origin;
    this.line = line;
  }

  /** The value if the key is where it was last time, or else null. Small enough to be inlined. */
  @Nullable Object recall(@Nullable Object container) {
    return container instanceof LuaTable table && isAtSlot(table) ? table.entries[slot + 1] : null;
  }

  @Nullable Object get(Frame frame, @Nullable Object container) {
    if (container instanceof LuaTable table) {
      Object value = table.valueAt(find(table));
      if (value != null || table.metatable == null) {
        return value;
      }
    }
    return inherited(frame, container);
  }

  /** A method of a string or an object is usually one step away. */
  private @Nullable Object inherited(Frame frame, @Nullable Object container) {
    Object value =
        Metamethod.INDEX.of(container, frame.state) instanceof LuaTable parent
            ? parent.valueAt(find(parent))
            : null;
    return value != null ? value : Operations.indexMissing(frame.at(line), origin, container, key);
  }

  void set(Frame frame, @Nullable Object container, @Nullable Object value) {
    if (container instanceof LuaTable table && !table.readOnly) {
      int found = find(table);
      if (table.valueAt(found) != null) {
        table.entries[found + 1] = value;
        return;
      }
    }
    Operations.store(frame.at(line), origin, container, key, value);
  }

  private boolean isAtSlot(LuaTable table) {
    Object expected = key;
    return slot < table.entries.length && table.entries[slot] == expected;
  }

  private int find(LuaTable table) {
    return isAtSlot(table) ? slot : search(table);
  }

  private int search(LuaTable table) {
    int found = table.slotOf(key);
    // Decoded tables have the same slots but strings of their own, which are not worth keeping.
    if (found != HashPart.ABSENT && found != slot) {
      key = (LuaString) requireNonNull(table.entries[found]);
      slot = found;
    }
    return found;
  }
}
