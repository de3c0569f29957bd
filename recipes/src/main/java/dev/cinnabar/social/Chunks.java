package dev.cinnabar.social;

import java.util.ArrayList;
import java.util.List;

/** Cuts work into pieces that one step, or one round of calls, can take. */
final class Chunks {
  private Chunks() {}

  /** Views of a list, in order, with at most {@code size} elements each. */
  static <T> List<List<T>> of(List<T> all, int size) {
    List<List<T>> chunks = new ArrayList<>();
    for (int from = 0; from < all.size(); from += size) {
      chunks.add(all.subList(from, Math.min(all.size(), from + size)));
    }
    return chunks;
  }
}
