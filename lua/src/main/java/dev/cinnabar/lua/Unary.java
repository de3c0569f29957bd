package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** The operators {@code -} and {@code #}. */
abstract class Unary extends Node {
  final Node operand;
  private final Origin origin;
  private final int line;

  Unary(Node operand, Origin origin, int line) {
    this.operand = operand;
    this.origin = origin;
    this.line = line;
  }

  @Override
  final Object[] parts() {
    return new Object[] {operand, origin, line};
  }

  @Override
  abstract double number(Frame frame);

  @Override
  final @Nullable Object value(Frame frame) {
    return frame.box(number(frame));
  }

  final double byHandler(
      Frame frame,
      Metamethod event,
      String action,
      @Nullable Object value,
      @Nullable Object second) {
    Object handler = event.of(value, frame.state);
    if (handler == null) {
      throw origin.misuse(frame.at(line), action, value);
    }
    return frame.unbox(Lua.first(frame.at(line).invoke(handler, value, second)));
  }

  static final class Negation extends Unary {
    Negation(Node operand, Origin origin, int line) {
      super(operand, origin, line);
    }

    @Override
    double number(Frame frame) {
      double number = operand.number(frame);
      if (!Double.isNaN(number)) {
        return -number;
      }
      Object value = frame.spilled;
      Double converted = Operations.toNumber(frame, value);
      return converted != null
          ? frame.result(-converted)
          : byHandler(frame, Metamethod.UNM, "perform arithmetic on", value, value);
    }
  }

  static final class Length extends Unary {
    Length(Node operand, Origin origin, int line) {
      super(operand, origin, line);
    }

    @Override
    double number(Frame frame) {
      Object value = operand.value(frame);
      if (value instanceof LuaTable table) {
        return table.length();
      } else if (value instanceof LuaString text) {
        return text.length();
      }
      return byHandler(frame, Metamethod.LEN, "get length of", value, null);
    }
  }
}
