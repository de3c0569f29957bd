package dev.cinnabar.engine.command.string;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for strings. */
public final class StringCommands {
  private StringCommands() {}

  public static void install(Core core) {}
}
