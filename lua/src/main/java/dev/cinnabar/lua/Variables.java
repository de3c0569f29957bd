package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Reading and writing local variables and upvalues. */
final class Variables {
  private Variables() {}

  /** Reads an ordinary local. */
  static final class Slot extends Node {
    private final int slot;

    Slot(int slot) {
      this.slot = slot;
    }

    @Override
    @Nullable Object value(Frame frame) {
      return frame.slots[slot];
    }
  }

  /** Reads a local that usually holds a number. */
  static final class NumberSlot extends Node {
    private final int slot;

    NumberSlot(int slot) {
      this.slot = slot;
    }

    @Override
    @Nullable Object value(Frame frame) {
      double number = frame.numbers[slot];
      return Double.isNaN(number) ? frame.slots[slot] : Lua.number(number);
    }

    @Override
    double number(Frame frame) {
      double number = frame.numbers[slot];
      if (Double.isNaN(number)) {
        frame.spilled = frame.slots[slot];
      }
      return number;
    }
  }

  /** Reads the closure's copy of an outer variable that never changes. */
  static final class Upvalue extends Node {
    private final int index;

    Upvalue(int index) {
      this.index = index;
    }

    @Override
    @Nullable Object value(Frame frame) {
      return frame.closure.upvalues[index];
    }
  }

  /** Reads a variable that functions share: one of this function's locals, or an upvalue. */
  static final class Shared extends Node {
    private final boolean isLocal;
    private final int index;

    Shared(boolean isLocal, int index) {
      this.isLocal = isLocal;
      this.index = index;
    }

    Cell cell(Frame frame) {
      return (Cell) requireNonNull((isLocal ? frame.slots : frame.closure.upvalues)[index]);
    }

    @Override
    @Nullable Object value(Frame frame) {
      return cell(frame).value;
    }
  }

  /** {@code ...} */
  static final class Varargs extends Node {
    @Override
    @Nullable Object value(Frame frame) {
      return Lua.first(frame.varargs);
    }

    @Override
    Object results(Frame frame) {
      return frame.varargs;
    }
  }

  /** Keeps an operand in a spare slot, where a {@link Census} sees it while others are computed. */
  static final class Kept extends Node {
    private final Node operand;
    private final int slot;

    Kept(Node operand, int slot) {
      this.operand = operand;
      this.slot = slot;
    }

    @Override
    Object[] parts() {
      return new Object[] {operand, slot};
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object value = operand.value(frame);
      frame.slots[slot] = value;
      return value;
    }

    @Override
    double number(Frame frame) {
      double number = operand.number(frame);
      if (Double.isNaN(number)) {
        frame.slots[slot] = frame.spilled;
      }
      return number;
    }
  }

  static final class SetSlot extends Step {
    private final int slot;
    private final Node source;

    SetSlot(int slot, Node source) {
      this.slot = slot;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object value = source.value(frame);
      frame.slots[slot] = value;
      return null;
    }
  }

  static final class SetNumberSlot extends Step {
    private final int slot;
    private final Node source;

    SetNumberSlot(int slot, Node source) {
      this.slot = slot;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      frame.setNumber(slot, source.number(frame));
      return null;
    }
  }

  /** Declares a shared local. Each run makes a new variable, as each turn of a loop must. */
  static final class NewCell extends Step {
    private final int slot;
    private final Node source;

    NewCell(int slot, Node source) {
      this.slot = slot;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object value = source.value(frame);
      frame.slots[slot] = new Cell(value);
      return null;
    }
  }

  static final class SetShared extends Step {
    private final Shared variable;
    private final Node source;

    SetShared(Shared variable, Node source) {
      this.variable = variable;
      this.source = source;
    }

    @Override
    Object[] parts() {
      return new Object[] {variable, source};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object value = source.value(frame);
      variable.cell(frame).value = value;
      return null;
    }
  }

  /** Fills consecutive slots with the results of a call or {@code ...}. */
  static final class Spread extends Step {
    private final Node source;
    private final int firstSlot;
    private final int count;

    Spread(Node source, int firstSlot, int count) {
      this.source = source;
      this.firstSlot = firstSlot;
      this.count = count;
    }

    @Override
    Object[] parts() {
      return new Object[] {source, firstSlot, count};
    }

    @Override
    @Nullable Object run(Frame frame) {
      frame.spread(source.results(frame), firstSlot, count);
      return null;
    }
  }
}
