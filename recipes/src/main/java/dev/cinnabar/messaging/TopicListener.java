package dev.cinnabar.messaging;

/**
 * Hears a {@link Topic}, one call at a time. It may block, which delays only its own messages. What
 * it throws is logged.
 */
@FunctionalInterface
public interface TopicListener<T> {
  void onMessage(String channel, T message);

  /**
   * Messages may have been lost since the previous call: the connection broke, this listener fell
   * 32 MiB behind, or one could not be decoded. Later ones arrive again, so this is the time to
   * read the state that they announce.
   */
  default void onGap() {}
}
