package dev.cinnabar.lua.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binary operators, with how tightly each binds its left and right operand. */
public enum Operator {
  OR("or", 1, 1),
  AND("and", 2, 2),
  LESS("<", 3, 3),
  AT_MOST("<=", 3, 3),
  GREATER(">", 3, 3),
  AT_LEAST(">=", 3, 3),
  EQUAL("==", 3, 3),
  UNEQUAL("~=", 3, 3),
  CONCAT("..", 5, 4),
  ADD("+", 6, 6),
  SUBTRACT("-", 6, 6),
  MULTIPLY("*", 7, 7),
  DIVIDE("/", 7, 7),
  MODULO("%", 7, 7),
  POWER("^", 10, 9);

  static final int UNARY_BINDING = 8;
  private static final List<Operator> ALL = List.of(values());

  private final String symbol;
  final int leftBinding;
  final int rightBinding;

  Operator(String symbol, int leftBinding, int rightBinding) {
    this.symbol = symbol;
    this.leftBinding = leftBinding;
    this.rightBinding = rightBinding;
  }

  static @Nullable Operator of(String symbol) {
    for (Operator operator : ALL) {
      if (operator.symbol.equals(symbol)) {
        return operator;
      }
    }
    return null;
  }

  public boolean isArithmetic() {
    return leftBinding >= ADD.leftBinding;
  }

  /** The result of an arithmetic operator. */
  public double apply(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MODULO -> modulo(a, b);
      case POWER -> power(a, b);
      default -> throw new IllegalStateException(symbol + " is not arithmetic");
    };
  }

  /** The remainder as the Lua manual defines it. */
  public static double modulo(double a, double b) {
    return a - Math.floor(a / b) * b;
  }

  /** C's {@code pow}, which gives 1 in a few cases where Java's gives NaN. */
  public static double power(double a, double b) {
    return a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : Math.pow(a, b);
  }
}
