package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.ByteString;

/** Heap that one of tracking's tables holds. It may take only a small share of the budget. */
final class Allowance {
  /** A map's entry and the wrapper of its key. */
  private static final int ENTRY_BYTES = 72;

  private static final int SHARES = 16;

  private final HeapBudget budget;
  private long bytes;

  Allowance(HeapBudget budget) {
    this.budget = budget;
  }

  static long entrySize(ByteString key) {
    return ENTRY_BYTES + Sizes.of(key.bytes());
  }

  void add(long change) {
    bytes += change;
    budget.charge(change);
  }

  boolean isExceeded() {
    return bytes > budget.ceiling() / SHARES;
  }

  void releaseAll() {
    if (bytes != 0) {
      add(-bytes);
    }
  }
}
