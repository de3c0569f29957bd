package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Operator;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic operators. Each has a class of its own, so that it needs no test of which it is.
 */
abstract class Arithmetic extends Node.Binary {
  /** What is needed only when an operand is not a number. */
  record Site(Operator operator, Origin left, Origin right, int line) {}

  private final Site site;

  private Arithmetic(Node left, Node right, Site site) {
    super(left, right);
    this.site = site;
  }

  static Node of(Node left, Node right, Site site) {
    return switch (site.operator()) {
      case ADD -> new Add(left, right, site);
      case SUBTRACT -> new Subtract(left, right, site);
      case MULTIPLY -> new Multiply(left, right, site);
      case DIVIDE -> new Divide(left, right, site);
      case MODULO -> new Modulo(left, right, site);
      default -> new Power(left, right, site);
    };
  }

  @Override
  abstract double number(Frame frame);

  @Override
  final @Nullable Object value(Frame frame) {
    return frame.box(number(frame));
  }

  /** Goes on when the left operand is not a plain number, and the right is not yet computed. */
  final double oddLeft(Frame frame) {
    return general(frame, spilledLeft(frame), right.value(frame));
  }

  /** Passes the result on, unless NaN shows that the right operand may not have been a number. */
  final double checked(Frame frame, double a, double b, double result) {
    return Double.isNaN(result) ? general(frame, a, frame.box(b)) : result;
  }

  private double general(Frame frame, @Nullable Object a, @Nullable Object b) {
    Double x = Operations.toNumber(frame.at(site.line()), a);
    Double y = Operations.toNumber(frame, b);
    if (x != null && y != null) {
      return frame.result(site.operator().apply(x, y));
    }
    Object handler = Operations.handler(frame, event(), a, b);
    if (handler == null) {
      throw (x == null ? site.left() : site.right())
          .misuse(frame, "perform arithmetic on", x == null ? a : b);
    }
    return frame.unbox(Lua.first(frame.invoke(handler, a, b)));
  }

  private Metamethod event() {
    return switch (site.operator()) {
      case ADD -> Metamethod.ADD;
      case SUBTRACT -> Metamethod.SUB;
      case MULTIPLY -> Metamethod.MUL;
      case DIVIDE -> Metamethod.DIV;
      case MODULO -> Metamethod.MOD;
      default -> Metamethod.POW;
    };
  }

  private static final class Add extends Arithmetic {
    Add(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, a + b);
    }
  }

  private static final class Subtract extends Arithmetic {
    Subtract(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, a - b);
    }
  }

  private static final class Multiply extends Arithmetic {
    Multiply(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, a * b);
    }
  }

  private static final class Divide extends Arithmetic {
    Divide(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, a / b);
    }
  }

  private static final class Modulo extends Arithmetic {
    Modulo(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, Operator.modulo(a, b));
    }
  }

  private static final class Power extends Arithmetic {
    Power(Node left, Node right, Site site) {
      super(left, right, site);
    }

    @Override
    double number(Frame frame) {
      double a = left(frame);
      if (Double.isNaN(a)) {
        return oddLeft(frame);
      }
      double b = right(frame);
      return checked(frame, a, b, Math.pow(a, b));
    }
  }
}
