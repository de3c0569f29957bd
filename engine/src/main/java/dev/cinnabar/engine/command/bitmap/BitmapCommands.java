package dev.cinnabar.engine.command.bitmap;

import dev.cinnabar.engine.dispatch.Core;

/** Commands for strings as bits. */
public final class BitmapCommands {
  private BitmapCommands() {}

  public static void install(Core core) {}
}
