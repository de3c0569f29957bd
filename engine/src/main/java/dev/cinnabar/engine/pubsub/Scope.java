package dev.cinnabar.engine.pubsub;

/** What a subscription names. Each scope has its own names, commands and kind of message. */
public enum Scope {
  CHANNEL(""),
  PATTERN("p"),
  SHARD_CHANNEL("s");

  /** The name of the command that subscribes, which also heads its confirmation. */
  final String subscribe;

  final String unsubscribe;
  final String message;

  /** The field of {@code CLIENT LIST} that counts them. */
  final String field;

  Scope(String prefix) {
    subscribe = prefix + "subscribe";
    unsubscribe = prefix + "unsubscribe";
    message = prefix + "message";
    field = prefix + "sub";
  }
}
