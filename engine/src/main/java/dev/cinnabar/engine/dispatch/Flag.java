package dev.cinnabar.engine.dispatch;

import java.util.Locale;

/** What is known of a command before it runs. A declaration spells these in lower case. */
public enum Flag {
  WRITE,
  READONLY,
  DENYOOM,
  ADMIN,
  PUBSUB,
  NOSCRIPT,
  BLOCKING,
  LOADING,
  STALE,
  SKIP_MONITOR,
  SKIP_SLOWLOG,
  FAST,
  NO_AUTH,
  NO_MANDATORY_KEYS,
  NO_ASYNC_LOADING,
  NO_MULTI,
  MOVABLEKEYS,
  ALLOW_BUSY,

  /** Is no write, but is held back with them by {@code CLIENT PAUSE WRITE}. */
  MAY_REPLICATE,
  /** May hold the lock for long, so it must not run on a network thread. */
  RUNS_LONG,
  /** Runs other commands, which go into the journal in its stead. */
  RUNS_COMMANDS,
  /** Takes long only if it moves much data, as any that is {@code fast}. */
  BRIEF,
  /** Runs at once inside {@code MULTI}. */
  NOT_QUEUED,
  /** Is allowed on a RESP2 connection that has subscribed. */
  WHILE_SUBSCRIBED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether {@code COMMAND} lists it. The others are the engine's own. */
  public boolean isListed() {
    return compareTo(MAY_REPLICATE) < 0;
  }
}
