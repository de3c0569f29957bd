package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. Its consumer asks for the value in the form that it needs, so numbers and
 * truth pass from node to node without being boxed.
 *
 * <p>Calls between nodes have too many targets for the JIT to inline. The static methods here test
 * for the commonest leaves first, which turns most of those calls into a load.
 */
abstract class Node {
  /** The value; the first, if there are several. */
  abstract @Nullable Object value(Frame frame);

  /** The value if it is a number other than NaN. Otherwise NaN, and see {@link Frame#spilled}. */
  double number(Frame frame) {
    return frame.unbox(value(frame));
  }

  boolean isTrue(Frame frame) {
    return Lua.isTrue(value(frame));
  }

  /** All the values, in the form that a function returns them. */
  @Nullable Object results(Frame frame) {
    return value(frame);
  }

  static @Nullable Object valueOf(Node node, Frame frame) {
    if (node instanceof Variables.Slot slot) {
      return slot.value(frame);
    } else if (node instanceof Constant constant) {
      return constant.value(frame);
    }
    return node.value(frame);
  }

  static double numberOf(Node node, Frame frame) {
    if (node instanceof Variables.NumberSlot slot) {
      return slot.number(frame);
    } else if (node instanceof Constant constant) {
      return constant.number(frame);
    } else if (node instanceof Variables.Slot slot) {
      return frame.unbox(slot.value(frame));
    }
    return node.number(frame);
  }

  /** A literal. */
  static final class Constant extends Node {
    private final @Nullable Object value;
    private final double number;

    Constant(@Nullable Object value) {
      this.value = value;
      number = value instanceof Double known ? known : Double.NaN;
    }

    @Override
    @Nullable Object value(Frame frame) {
      return value;
    }

    @Override
    double number(Frame frame) {
      return Double.isNaN(number) ? frame.unbox(value) : number;
    }
  }

  /** An expression that is computed as a number. */
  abstract static class Numeric extends Node {
    @Override
    abstract double number(Frame frame);

    @Override
    final @Nullable Object value(Frame frame) {
      return frame.box(number(frame));
    }
  }

  /** An expression that is computed as a truth. */
  abstract static class Condition extends Node {
    @Override
    abstract boolean isTrue(Frame frame);

    @Override
    final Object value(Frame frame) {
      return isTrue(frame);
    }
  }
}
