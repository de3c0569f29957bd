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
  ADD("+", 6, 6) {
    @Override
    public double apply(double a, double b) {
      return a + b;
    }
  },
  SUBTRACT("-", 6, 6) {
    @Override
    public double apply(double a, double b) {
      return a - b;
    }
  },
  MULTIPLY("*", 7, 7) {
    @Override
    public double apply(double a, double b) {
      return a * b;
    }
  },
  DIVIDE("/", 7, 7) {
    @Override
    public double apply(double a, double b) {
      return a / b;
    }
  },
  MODULO("%", 7, 7) {
    @Override
    public double apply(double a, double b) {
      return a - Math.floor(a / b) * b;
    }
  },
  POWER("^", 10, 9) {
    @Override
    public double apply(double a, double b) {
      return power(a, b);
    }
  };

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
    throw new IllegalStateException(symbol + " is not arithmetic");
  }

  /** C's {@code pow}, which gives 1 in a few cases where Java's gives NaN. */
  public static double power(double a, double b) {
    return a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : Math.pow(a, b);
  }
}
