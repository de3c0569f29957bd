package dev.cinnabar.engine.command.geo;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for positions. */
public final class GeoCommands {
  private GeoCommands() {}

  public static void install(Core core) {}
}
