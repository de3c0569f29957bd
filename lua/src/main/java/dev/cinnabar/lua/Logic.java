package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comparisons, {@code and}, {@code or} and {@code not}. */
final class Logic {
  private Logic() {}

  /** A run of {@code and} or of {@code or}. Both are associative, so it need not nest deeply. */
  static Node shortCircuit(Operator operator, List<Node> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : new ShortCircuit(
            shortCircuit(operator, operands.subList(0, half)),
            shortCircuit(operator, operands.subList(half, operands.size())),
            operator == Operator.OR);
  }

  /** {@code <} and {@code <=}, or if reversed {@code >} and {@code >=}. */
  static final class Order extends Node {
    private final Node left;
    private final Node right;
    private final boolean reversed;
    private final boolean orEqual;
    private final int line;

    Order(Node left, Node right, boolean reversed, boolean orEqual, int line) {
      this.left = left;
      this.right = right;
      this.reversed = reversed;
      this.orEqual = orEqual;
      this.line = line;
    }

    @Override
    Object[] parts() {
      return new Object[] {left, right, reversed, orEqual, line};
    }

    @Override
    int variety() {
      return (reversed ? 2 : 0) + (orEqual ? 1 : 0);
    }

    @Override
    Object value(Frame frame) {
      return isTrue(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      double a = left.number(frame);
      if (Double.isNaN(a)) {
        return general(frame, frame.spilled, right.value(frame));
      }
      double b = right.number(frame);
      if (a < b) {
        return !reversed;
      } else if (a > b) {
        return reversed;
      }
      return a == b ? orEqual : general(frame, a, frame.spilled);
    }

    private boolean general(Frame frame, @Nullable Object a, @Nullable Object b) {
      Object low = reversed ? b : a;
      Object high = reversed ? a : b;
      frame.line = line;
      return orEqual ? Operations.isAtMost(frame, low, high) : Operations.isLess(frame, low, high);
    }
  }

  /** {@code ==}. It is numeric if an operand is probably a number. */
  static final class Equality extends Node {
    private final Node left;
    private final Node right;
    private final boolean numeric;
    private final int line;

    Equality(Node left, Node right, boolean numeric, int line) {
      this.left = left;
      this.right = right;
      this.numeric = numeric;
      this.line = line;
    }

    @Override
    Object[] parts() {
      return new Object[] {left, right, numeric, line};
    }

    @Override
    int variety() {
      return numeric ? 1 : 0;
    }

    @Override
    Object value(Frame frame) {
      return isTrue(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      double number = numeric ? left.number(frame) : Double.NaN;
      if (!Double.isNaN(number)) {
        return number == right.number(frame);
      }
      Object a = numeric ? frame.spilled : left.value(frame);
      Object b = right.value(frame);
      return Operations.areEqual(frame.at(line), a, b);
    }
  }

  static final class Not extends Node {
    private final Node operand;

    Not(Node operand) {
      this.operand = operand;
    }

    @Override
    Object[] parts() {
      return new Object[] {operand};
    }

    @Override
    Object value(Frame frame) {
      return isTrue(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      return !operand.isTrue(frame);
    }
  }

  /** {@code and}, which stops at a false operand, or {@code or}, at a true one. */
  static final class ShortCircuit extends Node {
    private final Node left;
    private final Node right;
    private final boolean stopsAt;

    ShortCircuit(Node left, Node right, boolean stopsAt) {
      this.left = left;
      this.right = right;
      this.stopsAt = stopsAt;
    }

    @Override
    Object[] parts() {
      return new Object[] {left, right, stopsAt};
    }

    @Override
    int variety() {
      return stopsAt ? 1 : 0;
    }

    @Override
    @Nullable Object value(Frame frame) {
      Object value = left.value(frame);
      return Lua.isTrue(value) == stopsAt ? value : right.value(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      return left.isTrue(frame) == stopsAt ? stopsAt : right.isTrue(frame);
    }
  }
}
