package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Core;

/** Lua scripts and functions. */
public final class Scripting {
  private Scripting() {}

  public static void install(Core core) {}
}
