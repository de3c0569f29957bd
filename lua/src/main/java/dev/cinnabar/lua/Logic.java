package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comparisons, {@code and}, {@code or} and {@code not}. */
final class Logic {
  private Logic() {}

  /** {@code <}, {@code <=}, {@code >} and {@code >=}. */
  static final class Order extends Node.Binary {
    private final boolean reversed;
    private final boolean orEqual;
    private final int line;

    Order(Operator operator, Node left, Node right, int line) {
      super(left, right);
      reversed = operator == Operator.GREATER || operator == Operator.AT_LEAST;
      orEqual = operator == Operator.AT_MOST || operator == Operator.AT_LEAST;
      this.line = line;
    }

    @Override
    Object value(Frame frame) {
      return isTrue(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return general(frame, spilledLeft(frame), right.value(frame));
      }
      double b = right(frame);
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

  /** {@code ==} and {@code ~=}. */
  static final class Equality extends Node.Binary {
    private final boolean wanted;
    private final int line;

    Equality(Operator operator, Node left, Node right, int line) {
      super(left, right);
      wanted = operator == Operator.EQUAL;
      this.line = line;
    }

    @Override
    Object value(Frame frame) {
      return isTrue(frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      double number = left(frame);
      if (!Double.isNaN(number)) {
        return (number == right(frame)) == wanted;
      }
      Object a = spilledLeft(frame);
      Object b = valueOf(right, frame);
      return Operations.areEqual(frame.at(line), a, b) == wanted;
    }
  }

  static final class Not extends Node {
    private final Node operand;

    Not(Node operand) {
      this.operand = operand;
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

  /** A run of {@code and}, which stops at a false operand, or of {@code or}, at a true one. */
  static final class ShortCircuit extends Node {
    private final Node[] leading;
    private final Node last;
    private final boolean stopsAt;

    ShortCircuit(Operator operator, List<Node> operands) {
      leading = operands.subList(0, operands.size() - 1).toArray(Node[]::new);
      last = operands.get(leading.length);
      stopsAt = operator == Operator.OR;
    }

    @Override
    @Nullable Object value(Frame frame) {
      for (Node operand : leading) {
        Object value = operand.value(frame);
        if (Lua.isTrue(value) == stopsAt) {
          return value;
        }
      }
      return valueOf(last, frame);
    }

    @Override
    boolean isTrue(Frame frame) {
      for (Node operand : leading) {
        if (operand.isTrue(frame) == stopsAt) {
          return stopsAt;
        }
      }
      return last.isTrue(frame);
    }
  }
}
