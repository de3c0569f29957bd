package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. Its consumer asks for the value in the form that it needs, so numbers and
 * truth pass from node to node without being boxed.
 *
 * <p>Calls between nodes have too many targets for the JIT to inline. So a consumer copies the slot
 * of an operand that is a local into a field of its own, which turns the call into a load.
 */
abstract class Node {
  /** Any other shortcut is an index of {@link Frame#slots}, or the complement of one of numbers. */
  static final int NO_SHORTCUT = Integer.MIN_VALUE;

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

  /** Where a consumer can read the value for itself: see {@link #valueOf}. */
  int shortcut() {
    return NO_SHORTCUT;
  }

  /** {@link #value}, given the node's {@link #shortcut}. */
  static @Nullable Object valueOf(Node node, int shortcut, Frame frame) {
    return shortcut >= 0 ? frame.slots[shortcut] : valueOf(node, frame);
  }

  /** {@link #value}, with tests that let the JIT inline the commonest small nodes. */
  static @Nullable Object valueOf(Node node, Frame frame) {
    if (node instanceof Variables.Slot slot) {
      return slot.value(frame);
    } else if (node instanceof Constant constant) {
      return constant.value(frame);
    } else if (node instanceof Variables.Shared shared) {
      return shared.value(frame);
    } else if (node instanceof Arithmetic arithmetic) {
      return arithmetic.value(frame);
    }
    return node.value(frame);
  }

  /** {@link #isTrue}, with a test that lets the JIT inline the commonest condition. */
  static boolean holds(Node node, Frame frame) {
    return node instanceof Logic.Order order ? order.isTrue(frame) : node.isTrue(frame);
  }

  /** {@link #number}, given the node's {@link #shortcut}. */
  static double numberOf(Node node, int shortcut, Frame frame) {
    if (shortcut >= 0) {
      return frame.unbox(frame.slots[shortcut]);
    } else if (shortcut != NO_SHORTCUT) {
      double number = frame.numbers[~shortcut];
      if (!Double.isNaN(number)) {
        return number;
      }
    }
    return node.number(frame);
  }

  /** An operator whose two operands are usually numbers. */
  abstract static class Binary extends Node {
    final Node right;
    private final Node left;
    private final int keepingSlot;
    private final int leftShortcut;
    private final int rightShortcut;
    private final double rightConstant;

    Binary(Node left, Node right) {
      this.left = left instanceof Variables.Kept kept ? kept.operand : left;
      keepingSlot = left instanceof Variables.Kept kept ? kept.slot : NO_SHORTCUT;
      this.right = right;
      leftShortcut = left.shortcut();
      rightShortcut = right.shortcut();
      rightConstant = right instanceof Constant constant ? constant.number : Double.NaN;
    }

    final double left(Frame frame) {
      return numberOf(left, leftShortcut, frame);
    }

    /** The left operand, if it gave NaN. Only then is there something to keep in sight. */
    final @Nullable Object spilledLeft(Frame frame) {
      if (keepingSlot != NO_SHORTCUT) {
        frame.slots[keepingSlot] = frame.spilled;
      }
      return frame.spilled;
    }

    final double right(Frame frame) {
      return Double.isNaN(rightConstant) ? numberOf(right, rightShortcut, frame) : rightConstant;
    }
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
