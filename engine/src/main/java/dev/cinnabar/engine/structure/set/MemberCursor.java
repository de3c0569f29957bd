package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.ByteSink;

/**
 * Walks a set's members without copying them. It starts before the first, and the set must not
 * change meanwhile. A member's bytes are lent until the next move.
 */
public abstract class MemberCursor {
  MemberCursor() {}

  /** Moves to the next member. Once this is false, the cursor is spent. */
  public abstract boolean next();

  /** Moves on by some members that the set must have. Not for a scan of one page. */
  void advance(int members) {
    for (int i = 0; i < members; i++) {
      next();
    }
  }

  /** The array that holds the member, {@link Prefixed}, at {@link #position}. */
  abstract byte[] array();

  int position() {
    return 0;
  }

  public final void lend(ByteSink sink) {
    byte[] array = array();
    sink.accept(array, Prefixed.offset(array, position()), Prefixed.length(array, position()));
  }

  /** A copy of the member. */
  public final byte[] member() {
    return Prefixed.copy(array(), position());
  }

  /** Where the next scan starts once this cursor is spent, or 0 if it reached the end. */
  public long resumeAt() {
    return 0;
  }
}
