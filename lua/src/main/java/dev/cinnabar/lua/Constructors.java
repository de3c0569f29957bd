package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The expressions that make a table or a function. */
final class Constructors {
  private Constructors() {}

  /** The slot is where the fields find the table, and keeps it in sight of a census meanwhile. */
  static final class NewTable extends Node {
    private final int positions;
    private final int keys;
    private final int slot;
    private final Step fields;

    NewTable(int positions, int keys, int slot, Step fields) {
      this.positions = positions;
      this.keys = keys;
      this.slot = slot;
      this.fields = fields;
    }

    @Override
    Object[] parts() {
      return new Object[] {positions, keys, slot, fields};
    }

    @Override
    Object value(Frame frame) {
      int room = roundedUp(positions);
      frame.charge(LuaTable.sizeOf(room, keys));
      LuaTable table = new LuaTable(room, keys);
      frame.slots[slot] = table;
      fields.run(frame);
      frame.slots[slot] = null;
      return table;
    }

    /**
     * Lua keeps four significant bits of the size, which shows in the length when there are holes.
     */
    private static int roundedUp(int size) {
      int unit = Math.max(Integer.highestOneBit(size) >> 3, 1);
      return (size + unit - 1) / unit * unit;
    }
  }

  /** A field without a key, which follows so many others. */
  static final class Item extends Step {
    private final int slot;
    private final int filled;
    private final Node source;

    Item(int slot, int filled, Node source) {
      this.slot = slot;
      this.filled = filled;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, filled, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object value = source.value(frame);
      tableIn(frame, slot).array[filled] = value;
      return null;
    }
  }

  /** A field with a key, which follows so many without. */
  static final class Entry extends Step {
    /** Lua stores items in batches, each overwriting the entries that came among it. */
    private static final int BATCH = 50;

    private final int slot;
    private final int filled;
    private final Node key;
    private final Node source;
    private final int line;

    Entry(int slot, int filled, Node key, Node source, int line) {
      this.slot = slot;
      this.filled = filled;
      this.key = key;
      this.source = source;
      this.line = line;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, filled, key, source, line};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object name = key.value(frame);
      Object value = source.value(frame);
      LuaTable table = tableIn(frame, slot);
      if (!(name instanceof Double n
          && table.isInArray(n)
          && n <= filled
          && n > filled - filled % BATCH)) {
        frame.at(line).rawSet(table, name, value);
      }
      return null;
    }
  }

  /** A last field that is a call or {@code ...}. */
  static final class OpenEnd extends Step {
    private final int slot;
    private final int filled;
    private final Node source;

    OpenEnd(int slot, int filled, Node source) {
      this.slot = slot;
      this.filled = filled;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, filled, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      @Nullable Object[] rest = Lua.all(source.results(frame));
      LuaTable table = tableIn(frame, slot);
      frame.charge(LuaTable.sizeOf(rest.length, 0));
      table.extendArray(filled + rest.length);
      System.arraycopy(rest, 0, table.array, filled, rest.length);
      return null;
    }
  }

  static LuaTable tableIn(Frame frame, int slot) {
    return (LuaTable) requireNonNull(frame.slots[slot]);
  }

  /** The table {@code arg} of a variadic function that does not use {@code ...}. */
  static final class NewArg extends Node {
    private static final LuaString COUNT = LuaString.permanent("n");

    @Override
    Object value(Frame frame) {
      int count = frame.varargs.length;
      frame.charge(LuaTable.sizeOf(count, 1));
      LuaTable table = new LuaTable(count, 1);
      System.arraycopy(frame.varargs, 0, table.array, 0, count);
      table.set(COUNT, Lua.number(count));
      return table;
    }
  }

  static final class NewClosure extends Node {
    private final Prototype prototype;
    private final NodeList captures;
    private final int count;

    NewClosure(Prototype prototype, NodeList captures, int count) {
      this.prototype = prototype;
      this.captures = captures;
      this.count = count;
    }

    @Override
    Object[] parts() {
      return new Object[] {prototype, captures, count};
    }

    @Override
    Object value(Frame frame) {
      frame.charge(56 + (4L + Cell.BYTES + Census.NUMBER_BYTES) * count);
      @Nullable Object[] upvalues = captures.values(frame, 0);
      return new Closure(prototype, upvalues, frame.closure.globals, frame.state.runs);
    }
  }
}
