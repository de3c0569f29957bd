package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Core;

/** What operators ask of a server. */
public final class Introspection {
  private Introspection() {}

  public static void install(Core core) {}
}
