package dev.cinnabar.lua;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A function written in Lua, with the variables that it captured. */
final class Closure extends LuaFunction {
  // No field is final, for the reason that Activation gives.
  Prototype prototype;

  /** The {@link Cell} of each shared variable, and the value of each other. */
  @Nullable Object[] upvalues;

  /** The number of the script run that made it. */
  long born;

  LuaTable globals;

  Closure(Prototype prototype, @Nullable Object[] upvalues, LuaTable globals, long born) {
    this.prototype = prototype;
    this.upvalues = upvalues;
    this.globals = globals;
    this.born = born;
  }

  /** A frame that is ready to run with these arguments. */
  Frame enter(Activation caller, @Nullable Object[] arguments) {
    Frame frame = Frame.of(caller, this);
    int named = Math.min(arguments.length, prototype.parameters());
    System.arraycopy(arguments, 0, frame.slots, 0, named);
    if (prototype.variadic() && arguments.length > named) {
      caller.charge(Census.arrayBytes(arguments.length));
      frame.varargs =
          named == 0 ? arguments : Arrays.copyOfRange(arguments, named, arguments.length);
    }
    return frame;
  }

  @Override
  long survey(Census census) {
    census.add(globals);
    census.add(prototype.chunk());
    return 40 + census.addAll(upvalues);
  }
}
