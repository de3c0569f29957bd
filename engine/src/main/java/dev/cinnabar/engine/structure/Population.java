package dev.cinnabar.engine.structure;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A collection whose elements can be drawn at random.
 *
 * @param <E> an element. Two draws of the same one are {@code equals} while nothing changes.
 */
public interface Population<E> {
  int size();

  /** Any element, each with the same chance. The collection must not be empty. */
  E random(RandomGenerator random);

  /** Whether {@link #random} has to walk the collection, as it must in a {@link PackedList}. */
  boolean drawsByWalking();

  void forEach(Consumer<E> action);
}
