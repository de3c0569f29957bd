package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. Its consumer asks for the value in the form that it needs, so numbers and
 * truth pass from node to node without being boxed.
 */
abstract class Node extends Code {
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

  /** As {@link #results}, or the {@link Frame} of a Lua function that has yet to give them. */
  @Nullable Object start(Frame frame) {
    return results(frame);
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
}
