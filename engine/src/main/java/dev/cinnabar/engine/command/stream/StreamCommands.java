package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for streams. */
public final class StreamCommands {
  private StreamCommands() {}

  public static void install(Core core) {}
}
