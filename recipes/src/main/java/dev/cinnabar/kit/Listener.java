package dev.cinnabar.kit;

/**
 * Hears a channel. All listeners of a Cinnabar share one thread, so return quickly and pass slow
 * work on. What a listener throws is logged.
 */
@FunctionalInterface
public interface Listener {
  /** Listeners share the array, so do not change it. */
  void onMessage(String channel, byte[] message);

  /**
   * Messages published from now on will arrive. Called at first, and again after each gap. If the
   * channel is live already, the subscribing thread calls it.
   */
  default void onLive() {}

  /** The connection broke. Messages are lost until the next {@link #onLive}. */
  default void onGap() {}
}
