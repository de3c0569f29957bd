package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/**
 * A call in progress. Each knows its caller, and nothing else points at the newest one: to store a
 * young object in the long-lived state would cost the collector's write barrier on every call.
 */
public abstract sealed class Activation permits Frame, Call {
  /** How deeply Java code may call back into Lua, as metamethods and {@code pcall} do. */
  static final int MAX_NESTING = 200;

  // No field of a call is final: on ARM, each constructor that sets one ends in a memory fence.
  LuaState state;
  @Nullable Activation caller;
  int depth;

  Activation(LuaState state, @Nullable Activation caller, int depth) {
    this.state = state;
    this.caller = caller;
    this.depth = depth;
  }

  /** Counts steps of work, each worth a few nanoseconds, towards the next {@link Limits#poll}. */
  public final void work(long steps) {
    state.meter.work(steps);
  }

  /**
   * Accounts for memory that is about to be allocated for the script.
   *
   * @throws LuaError {@code not enough memory}, if the script may not hold that much more
   */
  public void charge(long bytes) {
    state.meter.charge(this, bytes);
  }

  /** The line that the nearest Lua function is on, or 0 if there is none. */
  public int line() {
    return caller == null ? 0 : caller.line();
  }

  /** The name of the nearest Lua function's chunk, or null if there is none. */
  public @Nullable String chunkName() {
    return caller == null ? null : caller.chunkName();
  }

  /**
   * Calls a value, and gives its results: see {@link Lua#first} and {@link Lua#all}.
   *
   * @throws LuaError also if the thread's stack or the heap ran out
   */
  public final @Nullable Object invoke(@Nullable Object function, @Nullable Object... arguments) {
    return invokeAs(Origin.UNKNOWN, function, arguments);
  }

  final @Nullable Object invokeAs(
      Origin origin, @Nullable Object function, @Nullable Object[] arguments) {
    if (state.nesting + 1 >= MAX_NESTING) {
      throw fault("C stack overflow");
    }
    state.nesting++;
    try {
      Object outcome = start(origin, function, arguments);
      return outcome instanceof Frame frame ? frame.run() : outcome;
    } catch (StackOverflowError overflow) {
      throw state.takeOverflowSite(this).fault("stack overflow");
    } catch (OutOfMemoryError full) {
      throw outOfMemory();
    } finally {
      state.nesting--;
    }
  }

  /** Gives the results of a host function, or the frame of a Lua function that has yet to run. */
  final @Nullable Object start(
      Origin origin, @Nullable Object function, @Nullable Object[] arguments) {
    if (function instanceof HostFunction host) {
      return host.call(this, origin, arguments);
    } else if (function instanceof Closure closure) {
      return closure.enter(this, arguments);
    } else if (Metamethod.CALL.of(function, state) instanceof LuaFunction handler) {
      return start(origin, handler, Lua.prepend(function, arguments));
    }
    throw origin.misuse(this, "call", function);
  }

  /** Sets a key as {@code rawset} does: minding the read-only flag and the memory limit. */
  public final void rawSet(LuaTable table, @Nullable Object key, @Nullable Object value) {
    requireWritable(table);
    table.put(validKey(key), value, this);
  }

  /** Sets a position as {@code rawset} does. */
  public final void rawSet(LuaTable table, int key, @Nullable Object value) {
    requireWritable(table);
    table.put(key, value, this);
  }

  final Object validKey(@Nullable Object key) {
    if (key == null) {
      throw fault("table index is nil");
    } else if (key instanceof Double number && number.isNaN()) {
      throw fault("table index is NaN");
    }
    return key;
  }

  final void requireWritable(LuaTable table) {
    if (table.readOnly) {
      throw fault("Attempt to modify a readonly table");
    }
  }

  /** What a message starts with to blame this call: {@code chunk:line: }, or nothing for Java. */
  abstract String position();

  /** Shows a census the values that this call holds, and gives its own size in bytes. */
  abstract long survey(Census census);

  /** An error in an operation that this call itself attempted. */
  final LuaError fault(String message) {
    return new LuaError(position() + message).raisedIn(this);
  }

  final LuaError outOfMemory() {
    return new LuaError("not enough memory").raisedIn(this);
  }
}
