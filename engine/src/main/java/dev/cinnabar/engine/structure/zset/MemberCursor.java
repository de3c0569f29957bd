package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.Bytes;

/** Walks members of a sorted set, which must not change meanwhile. It starts before the first. */
public abstract class MemberCursor {
  byte[] array = Bytes.EMPTY;
  int at;
  double score;

  MemberCursor() {}

  /** Moves to the next member. Once this is false, the cursor is spent. */
  public abstract boolean next();

  public final double score() {
    return score;
  }

  /** The array that holds the member from {@link #offset}, until the set changes. */
  public final byte[] array() {
    return array;
  }

  public final int offset() {
    return Prefixed.offset(array, at);
  }

  public final int length() {
    return Prefixed.length(array, at);
  }

  /** A copy of the member. */
  public final byte[] member() {
    return Prefixed.copy(array, at);
  }
}
