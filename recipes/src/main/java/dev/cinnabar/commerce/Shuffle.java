package dev.cinnabar.commerce;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The numbers from 0 to below a size, in uniformly random order. It is the Fisher-Yates shuffle,
 * storing only the places that have changed, so it costs what is taken and not the size.
 */
final class Shuffle {
  private final Map<Long, Long> moved = new HashMap<>();
  private final RandomGenerator random;
  private long left;

  Shuffle(long size, RandomGenerator random) {
    this.left = size;
    this.random = random;
  }

  boolean isEmpty() {
    return left == 0;
  }

  /** The next so many, or all that are left. */
  List<Long> take(int count) {
    return Stream.generate(this::next).limit(Math.min(count, left)).toList();
  }

  private long next() {
    long place = random.nextLong(left--);
    long number = moved.getOrDefault(place, place);
    moved.put(place, moved.getOrDefault(left, left));
    return number;
  }
}
