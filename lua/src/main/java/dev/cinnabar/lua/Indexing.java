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
    Object[] parts() {
      return new Object[] {field};
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object value = field.recall(frame.closure.globals);
      return value != null ? value : field.get(frame, frame.closure.globals);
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
    Object[] parts() {
      return new Object[] {field, source};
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
    private final Field field;

    GetField(Node table, Field field) {
      this.table = table;
      this.field = field;
    }

    @Override
    Object[] parts() {
      return new Object[] {table, field};
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object container = table.value(frame);
      Object value = field.recall(container);
      return value != null ? value : field.get(frame, container);
    }
  }

  /** {@code table.name = source} */
  static final class SetField extends Step {
    private final Node table;
    private final Field field;
    private final Node source;

    SetField(Node table, Field field, Node source) {
      this.table = table;
      this.field = field;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {table, field, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      field.set(frame, table.value(frame), source.value(frame));
      return null;
    }
  }

  /** {@code table[key]} */
  static final class GetEntry extends Node {
    private final Node table;
    private final Node key;
    private final Origin origin;
    private final int line;

    GetEntry(Node table, Node key, Origin origin, int line) {
      this.table = table;
      this.key = key;
      this.origin = origin;
      this.line = line;
    }

    @Override
    Object[] parts() {
      return new Object[] {table, key, origin, line};
    }

    @Override
    @Nullable Object value(Frame frame) {
      return get(frame, table.value(frame), key.number(frame));
    }

    @Override
    double number(Frame frame) {
      Object container = table.value(frame);
      double number = key.number(frame);
      return container instanceof LuaTable found
              && found.isInArray(number)
              && found.array[(int) number - 1] instanceof double[] block
          ? NumberBlocks.numberIn(block, (int) number - 1)
          : frame.unbox(get(frame, container, number));
    }

    private @Nullable Object get(Frame frame, @Nullable Object container, double number) {
      if (container instanceof LuaTable found) {
        Object value = Double.isNaN(number) ? found.get(frame.spilled) : found.getNumber(number);
        if (value != null || found.metatable == null) {
          return value;
        }
      }
      return Operations.indexMissing(frame.at(line), origin, container, frame.box(number));
    }
  }

  /** {@code table[key] = source}. It is numeric if the source is probably a number. */
  static final class SetEntry extends Step {
    private final Node table;
    private final Node key;
    private final Node source;
    private final boolean numeric;
    private final Origin origin;
    private final int line;

    SetEntry(Node table, Node key, Node source, boolean numeric, Origin origin, int line) {
      this.table = table;
      this.key = key;
      this.source = source;
      this.numeric = numeric;
      this.origin = origin;
      this.line = line;
    }

    @Override
    Object[] parts() {
      return new Object[] {table, key, source, numeric, origin, line};
    }

    @Override
    int variety() {
      return numeric ? 1 : 0;
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object container = table.value(frame);
      double number = key.number(frame);
      Object otherKey = frame.spilled;
      double unboxed = numeric ? source.number(frame) : Double.NaN;
      Object value = numeric ? frame.spilled : source.value(frame);
      if (!(container instanceof LuaTable found
          && found.isInArray(number)
          && found.metatable == null
          && !found.readOnly)) {
        Object boxedKey = Double.isNaN(number) ? otherKey : Lua.number(number);
        Object boxed = Double.isNaN(unboxed) ? value : Lua.number(unboxed);
        Operations.store(frame.at(line), origin, container, boxedKey, boxed);
      } else if (Double.isNaN(unboxed)) {
        found.array[(int) number - 1] = value;
      } else {
        NumberBlocks.set(found.array, (int) number - 1, unboxed, frame);
      }
      return null;
    }
  }
}
