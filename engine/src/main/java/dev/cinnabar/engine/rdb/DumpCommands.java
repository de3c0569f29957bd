package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.dispatch.Core;

/** Single values in the snapshot's format. */
public final class DumpCommands {
  private DumpCommands() {}

  public static void install(Core core) {}
}
