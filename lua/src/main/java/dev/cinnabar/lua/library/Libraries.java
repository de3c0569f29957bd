package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Limits;
import dev.cinnabar.lua.LuaState;
import dev.cinnabar.lua.LuaTable;

/** Makes states that have every library. */
public final class Libraries {
  private Libraries() {}

  /** A new state, whose globals and libraries are still writable. */
  public static LuaState newState(Limits limits) {
    LuaState state = new LuaState(limits);
    LuaTable globals = state.globals();
    LuaTable string = StringLibrary.create();
    state.stringMetatable().set("__index", string);
    globals.set("string", string);
    globals.set("table", TableLibrary.create());
    globals.set("math", MathLibrary.create());
    globals.set("os", os());
    globals.set("bit", BitLibrary.create());
    globals.set("cjson", JsonLibrary.create());
    globals.set("cmsgpack", MessagePackLibrary.create());
    globals.set("struct", StructLibrary.create());
    return state;
  }

  /** The clock counts elapsed time: the processor time of a whole JVM says little of a script. */
  private static LuaTable os() {
    long start = System.nanoTime();
    LuaTable library = new LuaTable();
    library.define("clock", call -> Math.floor((double) (System.nanoTime() - start) / 1e3) / 1e6);
    return library;
  }
}
