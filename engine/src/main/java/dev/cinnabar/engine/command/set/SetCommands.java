package dev.cinnabar.engine.command.set;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for sets. */
public final class SetCommands {
  private SetCommands() {}

  public static void install(Core core) {}
}
