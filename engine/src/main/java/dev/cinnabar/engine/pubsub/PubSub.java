package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.dispatch.Core;

/** Channels and their subscribers. */
public final class PubSub {
  private PubSub() {}

  public static void install(Core core) {}
}
