package dev.cinnabar.engine.command.key;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for keys of any type. */
public final class KeyCommands {
  private KeyCommands() {}

  public static void install(Core core) {}
}
