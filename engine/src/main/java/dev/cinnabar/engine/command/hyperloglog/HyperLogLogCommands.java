package dev.cinnabar.engine.command.hyperloglog;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for HyperLogLogs. */
public final class HyperLogLogCommands {
  private HyperLogLogCommands() {}

  public static void install(Core core) {}
}
