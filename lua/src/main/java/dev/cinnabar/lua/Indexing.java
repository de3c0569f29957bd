package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** Reading and writing globals and the entries of tables. */
final class Indexing {
  private Indexing() {}

  static final class GetGlobal extends Node {
    private final Field field;

    GetGlobal(Field field) {
      this.field = field;
    }

    @Override
    @Nullable Object value(Frame frame) {
      return field.get(frame, frame.closure.globals);
    }
  }

  static final class SetGlobal extends Step {
    private final Field field;
    private final Node source;

    SetGlobal(Field field, Node source) {
      this.field = field;
      this.source = source;
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object value = source.value(frame);
      field.set(frame, frame.closure.globals, value);
      return null;
    }
  }

  /** {@code table.name} */
  static final class GetField extends Node {
    private final Node table;
    private final int tableShortcut;
    private final Field field;

    GetField(Node table, Field field) {
      this.table = table;
      tableShortcut = table.shortcut();
      this.field = field;
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object container =
          table instanceof GetGlobal library
              ? library.value(frame)
              : valueOf(table, tableShortcut, frame);
      return field.get(frame, container);
    }

    @Override
    double number(Frame frame) {
      return frame.unbox(value(frame));
    }
  }

  /** {@code table.name = source} */
  static final class SetField extends Step {
    private final Node table;
    private final int tableShortcut;
    private final Field field;
    private final Node source;

    SetField(Node table, Field field, Node source) {
      this.table = table;
      tableShortcut = table.shortcut();
      this.field = field;
      this.source = source;
    }

    @Override
    @Nullable Object run(Frame frame) {
      field.set(frame, Node.valueOf(table, tableShortcut, frame), Node.valueOf(source, frame));
      return null;
    }
  }

  /** {@code table[key]} */
  static final class GetEntry extends Node {
    private final Node table;
    private final int tableShortcut;
    private final Node key;
    private final int keyShortcut;
    private final Origin origin;
    private final int line;

    GetEntry(Node table, Node key, Origin origin, int line) {
      this.table = table;
      tableShortcut = table.shortcut();
      this.key = key;
      keyShortcut = key.shortcut();
      this.origin = origin;
      this.line = line;
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object container = valueOf(table, tableShortcut, frame);
      double number = numberOf(key, keyShortcut, frame);
      if (container instanceof LuaTable found) {
        Object value = Double.isNaN(number) ? found.get(frame.spilled) : found.getNumber(number);
        if (value != null || found.metatable == null) {
          return value;
        }
      }
      return Operations.indexMissing(frame.at(line), origin, container, frame.box(number));
    }

    @Override
    double number(Frame frame) {
      return frame.unbox(value(frame));
    }
  }

  /** {@code table[key] = source} */
  static final class SetEntry extends Step {
    private final Node table;
    private final int tableShortcut;
    private final Node key;
    private final int keyShortcut;
    private final Node source;
    private final Origin origin;
    private final int line;

    SetEntry(Node table, Node key, Node source, Origin origin, int line) {
      this.table = table;
      tableShortcut = table.shortcut();
      this.key = key;
      keyShortcut = key.shortcut();
      this.source = source;
      this.origin = origin;
      this.line = line;
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object container = Node.valueOf(table, tableShortcut, frame);
      double number = Node.numberOf(key, keyShortcut, frame);
      Object otherKey = frame.spilled;
      Object value = Node.valueOf(source, frame);
      if (container instanceof LuaTable found
          && found.isInArray(number)
          && found.metatable == null
          && !found.readOnly) {
        found.array[(int) number - 1] = value;
      } else {
        Object boxedKey = Double.isNaN(number) ? otherKey : Lua.number(number);
        Operations.store(frame.at(line), origin, container, boxedKey, value);
      }
      return null;
    }
  }
}
