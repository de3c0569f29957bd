package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** A function, written in Lua or by the host. */
public abstract sealed class LuaFunction extends Allocation permits Closure, HostFunction {
  /** The code of a function written in Java. */
  @FunctionalInterface
  public interface Body {
    /**
     * Runs the function. Inside a coroutine this happens on the coroutine's own thread, while the
     * thread that started the script waits; each sees all that the other wrote.
     *
     * @return one value, or an {@code Object[]} of none or several
     */
    @Nullable Object run(Call call);
  }

  LuaFunction() {}

  /**
   * A function that may change the host's data. A script that has recursed deeply calls it only if
   * 32 KB of stack remain, so that an overflow does not strike half-way through.
   */
  public static LuaFunction of(Body body) {
    return new HostFunction(body, true, null);
  }

  /** A function that touches only Lua values, and so comes to no harm from a stack overflow. */
  public static LuaFunction pure(Body body) {
    return new HostFunction(body, false, null);
  }

  /** A {@link #pure} function that keeps a value alive, which counts as the script's memory. */
  public static LuaFunction holding(Object value, Body body) {
    return new HostFunction(body, false, value);
  }
}
