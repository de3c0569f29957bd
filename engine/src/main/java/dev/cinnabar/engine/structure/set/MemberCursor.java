package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.ByteSink;
import java.util.function.BooleanSupplier;

/**
 * Walks a set's members without copying them. It starts before the first, and the set must not
 * change meanwhile. A member's bytes are lent until the next move.
 */
public abstract class MemberCursor {
  MemberCursor() {}

  /** Moves to the next member. Once this is false, the cursor is spent. */
  public abstract boolean next();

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

  /** A test, good for the whole walk, of whether another set has the present member. */
  BooleanSupplier presenceIn(Members other) {
    return () -> {
      byte[] array = array();
      return other.contains(
          array, Prefixed.offset(array, position()), Prefixed.length(array, position()));
    };
  }
}
