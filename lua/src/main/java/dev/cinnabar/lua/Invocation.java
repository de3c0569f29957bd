package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** A call of a function or method. */
final class Invocation extends Node {
  private final Node target;
  private final @Nullable Field method;
  private final NodeList arguments;
  private final Origin origin;
  private final int line;

  Invocation(Node target, @Nullable Field method, NodeList arguments, Origin origin, int line) {
    this.target = target;
    this.method = method;
    this.arguments = arguments;
    this.origin = origin;
    this.line = line;
  }

  @Override
  @Nullable Object value(Frame frame) {
    return Lua.first(results(frame));
  }

  @Override
  double number(Frame frame) {
    return frame.unbox(value(frame));
  }

  @Override
  @Nullable Object results(Frame frame) {
    Object outcome = start(frame);
    return outcome instanceof Frame callee ? callee.run() : outcome;
  }

  /** Gives the results of a host function, or the frame of a Lua function that has yet to run. */
  @Nullable Object start(Frame frame) {
    Object receiver = valueOf(target, frame);
    Object function = method == null ? receiver : method.get(frame, receiver);
    int offset = method == null ? 0 : 1;
    if (function instanceof Closure closure && !closure.prototype.variadic()) {
      Frame callee = new Frame(frame, closure);
      int parameters = closure.prototype.parameters();
      if (method != null && parameters > 0) {
        callee.slots[0] = receiver;
      }
      arguments.pass(frame, callee, offset, parameters);
      frame.line = line;
      return callee;
    }
    @Nullable Object[] values = arguments.values(frame, offset);
    if (method != null) {
      values[0] = receiver;
    }
    return frame.at(line).start(origin, function, values);
  }

  /** A call or {@code ...} in parentheses, which gives one value. */
  static final class FirstOnly extends Node {
    private final Node inner;

    FirstOnly(Node inner) {
      this.inner = inner;
    }

    @Override
    @Nullable Object value(Frame frame) {
      return inner.value(frame);
    }
  }
}
