package dev.cinnabar.engine.command.list;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for lists. */
public final class ListCommands {
  private ListCommands() {}

  public static void install(Core core) {}
}
