package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Limits;
import dev.cinnabar.lua.LuaState;

/** Makes states that have every library. */
public final class Libraries {
  private Libraries() {}

  /** A new state, whose globals and libraries are still writable. */
  public static LuaState newState(Limits limits) {
    LuaState state = new LuaState(limits);
    return state;
  }
}
