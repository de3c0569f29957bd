package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;

/** Snapshots and the append-only log. */
public final class Storage {
  private Storage() {}

  public static void install(Core core) {}
}
