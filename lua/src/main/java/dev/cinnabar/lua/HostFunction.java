package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** A function written in Java. */
final class HostFunction extends LuaFunction {
  final LuaFunction.Body body;
  private final boolean hasEffects;
  private final @Nullable Object held;

  HostFunction(LuaFunction.Body body, boolean hasEffects, @Nullable Object held) {
    this.body = body;
    this.hasEffects = hasEffects;
    this.held = held;
  }

  /** A call that is ready for the body. */
  Call enter(Activation caller, Origin origin, @Nullable Object[] arguments) {
    Call call = new Call(caller, this, origin, arguments);
    call.work(1);
    if (hasEffects) {
      call.requireStackRoom();
    }
    return call;
  }

  @Nullable Object call(Activation caller, Origin origin, @Nullable Object[] arguments) {
    Call call = enter(caller, origin, arguments);
    try {
      return body.run(call);
    } catch (LuaError error) {
      throw error.raisedIn(call);
    }
  }

  @Override
  long survey(Census census) {
    census.add(held);
    return 64;
  }
}
