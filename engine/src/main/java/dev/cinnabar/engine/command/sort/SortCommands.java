package dev.cinnabar.engine.command.sort;

import dev.cinnabar.engine.dispatch.Core;

/** Sorting lists, sets and sorted sets. */
public final class SortCommands {
  private SortCommands() {}

  public static void install(Core core) {}
}
