package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.dispatch.Core;

/** The limit on data, and what gives way at it. */
public final class MaxMemory {
  private MaxMemory() {}

  public static void install(Core core) {}
}
