package dev.cinnabar.engine.access;

import dev.cinnabar.engine.dispatch.Core;

/** Who may connect, and what each user may do. */
public final class AccessControl {
  private AccessControl() {}

  public static void install(Core core) {}
}
