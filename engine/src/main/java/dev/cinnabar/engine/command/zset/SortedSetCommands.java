package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for sorted sets. */
public final class SortedSetCommands {
  private SortedSetCommands() {}

  public static void install(Core core) {}
}
