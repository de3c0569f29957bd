package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** The home of a local variable that functions share, and that can change. */
final class Cell extends Allocation {
  static final int BYTES = 24;

  @Nullable Object value;

  Cell(@Nullable Object value) {
    this.value = value;
  }

  @Override
  long survey(Census census) {
    census.add(value);
    return BYTES;
  }
}
