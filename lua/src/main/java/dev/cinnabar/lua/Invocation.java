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
  @Nullable Object[] parts() {
    return new Object[] {target, method, arguments, origin, line};
  }

  @Override
  int variety() {
    return origin.name().hashCode();
  }

  @Override
  @Nullable Object value(Frame frame) {
    return Lua.first(results(frame));
  }

  @Override
  @Nullable Object results(Frame frame) {
    Object outcome = start(frame);
    return outcome instanceof Frame callee ? callee.run() : outcome;
  }

  @Override
  @Nullable Object start(Frame frame) {
    Object receiver = target.value(frame);
    Object function = method == null ? receiver : method.get(frame, receiver);
    int offset = method == null ? 0 : 1;
    if (function instanceof Closure closure && !closure.prototype.variadic()) {
      Frame callee = Frame.of(frame, closure);
      int parameters = closure.prototype.parameters();
      if (method != null && parameters > 0) {
        callee.slots[0] = receiver;
      }
      arguments.fill(frame, callee.slots, offset, parameters);
      frame.line = line;
      return callee;
    }
    @Nullable Object[] values = arguments.values(frame, offset);
    if (method != null) {
      values[0] = receiver;
    }
    frame.line = line;
    if (!(function instanceof HostFunction host)) {
      return frame.start(origin, function, values);
    }
    // Called from here, the body can be inlined.
    Call call = host.enter(frame, origin, values);
    try {
      return host.body.run(call);
    } catch (LuaError error) {
      throw error.raisedIn(call);
    }
  }

  /** A call or {@code ...} in parentheses, which gives one value. */
  static final class FirstOnly extends Node {
    private final Node inner;

    FirstOnly(Node inner) {
      this.inner = inner;
    }

    @Override
    Object[] parts() {
      return new Object[] {inner};
    }

    @Override
    @Nullable Object value(Frame frame) {
      return inner.value(frame);
    }
  }
}
