package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** An arithmetic operator. */
final class Arithmetic extends Node {
  /** Where the operands come from, which matters only if one of them is not a number. */
  record Operands(Origin left, Origin right, int line) {
    double apply(Frame frame, Operator operator, @Nullable Object a, @Nullable Object b) {
      Double x = Operations.toNumber(frame.at(line), a);
      Double y = Operations.toNumber(frame, b);
      if (x != null && y != null) {
        return frame.result(operator.apply(x, y));
      }
      Object handler = Operations.handler(frame, event(operator), a, b);
      if (handler == null) {
        throw (x == null ? left : right).misuse(frame, "perform arithmetic on", x == null ? a : b);
      }
      return frame.unbox(Lua.first(frame.invoke(handler, a, b)));
    }

    private static Metamethod event(Operator operator) {
      return switch (operator) {
        case ADD -> Metamethod.ADD;
        case SUBTRACT -> Metamethod.SUB;
        case MULTIPLY -> Metamethod.MUL;
        case DIVIDE -> Metamethod.DIV;
        case MODULO -> Metamethod.MOD;
        default -> Metamethod.POW;
      };
    }
  }

  private final Operator operator;
  private final Node left;
  private final Node right;
  private final Operands operands;

  Arithmetic(Operator operator, Node left, Node right, Operands operands) {
    this.operator = operator;
    this.left = left;
    this.right = right;
    this.operands = operands;
  }

  @Override
  Object[] parts() {
    return new Object[] {operator, left, right, operands};
  }

  @Override
  int variety() {
    return operator.ordinal();
  }

  @Override
  double number(Frame frame) {
    double a = left.number(frame);
    if (Double.isNaN(a)) {
      return operands.apply(frame, operator, frame.spilled, right.value(frame));
    }
    double b = right.number(frame);
    return Double.isNaN(b)
        ? operands.apply(frame, operator, a, frame.spilled)
        : frame.result(operator.apply(a, b));
  }

  @Override
  @Nullable Object value(Frame frame) {
    return frame.box(number(frame));
  }
}
