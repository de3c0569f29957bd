package dev.cinnabar.ranking;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a bulk call into steps that Redis does in well under a millisecond on a large set. */
final class Chunks {
  private static final int SIZE = 64;

  private Chunks() {}

  static <T> List<List<T>> of(List<T> items) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + SIZE)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + SIZE)))
        .toList();
  }
}
