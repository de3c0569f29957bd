package dev.cinnabar.engine.structure.stream;

/**
 * Marks the parts that one copy of a stream may change in place, and sums up the heap of all the
 * parts that it reaches, shared or not.
 */
final class Owner {
  static final int OBJECT_BYTES = 24;

  long bytes;

  Owner(long bytes) {
    this.bytes = bytes;
  }
}
