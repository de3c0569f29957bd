package dev.cinnabar.lua;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions that make a table or a function. */
final class Constructors {
  private Constructors() {}

  /** A field of a table constructor; one without a key takes the next position. */
  record Entry(@Nullable Node key, Node value, int line) {}

  static final class NewTable extends Node {
    /** Lua stores positional values in batches, each overwriting keyed ones that came among it. */
    private static final int BATCH = 50;

    private final Entry[] entries;
    private final @Nullable Node openEnd;
    private final int positions;
    private final int keys;
    private final int slot;

    /** The slot keeps the table in sight of a census while it is being filled. */
    NewTable(List<Entry> entries, @Nullable Node openEnd, int slot) {
      this.entries = entries.toArray(Entry[]::new);
      this.openEnd = openEnd;
      this.slot = slot;
      keys = (int) entries.stream().filter(entry -> entry.key() != null).count();
      positions = roundedUp(entries.size() - keys);
    }

    /**
     * Lua keeps four significant bits of the size, which shows in the length when there are holes.
     */
    private static int roundedUp(int size) {
      int unit = Math.max(Integer.highestOneBit(size) >> 3, 1);
      return (size + unit - 1) / unit * unit;
    }

    @Override
    Object value(Frame frame) {
      frame.charge(LuaTable.sizeOf(positions, keys));
      LuaTable table = new LuaTable(positions, keys);
      frame.slots[slot] = table;
      int filled = 0;
      for (Entry entry : entries) {
        Node keyNode = entry.key();
        if (keyNode == null) {
          table.array[filled++] = valueOf(entry.value(), frame);
          continue;
        }
        Object key = valueOf(keyNode, frame);
        Object value = valueOf(entry.value(), frame);
        if (!(key instanceof Double n
            && table.isInArray(n)
            && n <= filled
            && n > filled - filled % BATCH)) {
          frame.at(entry.line()).rawSet(table, key, value);
        }
      }
      if (openEnd != null) {
        append(frame, table, filled, Lua.all(openEnd.results(frame)));
      }
      frame.slots[slot] = null;
      return table;
    }

    private static void append(Frame frame, LuaTable table, int filled, @Nullable Object[] rest) {
      frame.charge(LuaTable.sizeOf(rest.length, 0));
      table.extendArray(filled + rest.length);
      System.arraycopy(rest, 0, table.array, filled, rest.length);
    }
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
    private final Variables.Shared[] captures;

    NewClosure(Prototype prototype, Variables.Shared[] captures) {
      this.prototype = prototype;
      this.captures = captures;
    }

    @Override
    Object value(Frame frame) {
      frame.charge(56 + (4L + Cell.BYTES + Census.NUMBER_BYTES) * captures.length);
      Cell[] cells = new Cell[captures.length];
      for (int i = 0; i < cells.length; i++) {
        cells[i] = captures[i].cell(frame);
      }
      return new Closure(prototype, cells, frame.closure.globals, frame.state.runs);
    }
  }
}
