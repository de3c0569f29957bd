package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Value;
import java.util.function.Consumer;

/**
 * Where a reader leaves the front of a collection that it must not hold whole.
 *
 * @param limit about how much heap the reader may hold
 * @param pieces is lent each full piece, as a value of the collection's kind
 */
record Spill(long limit, Consumer<Value> pieces) {
  static final Spill NEVER = new Spill(Long.MAX_VALUE, piece -> {});

  /** Whether the piece was full and has been handed on. */
  boolean takes(Value piece) {
    boolean full = piece.memory() > limit;
    if (full) {
      pieces.accept(piece);
    }
    return full;
  }
}
