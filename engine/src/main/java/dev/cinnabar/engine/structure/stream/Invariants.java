package dev.cinnabar.engine.structure.stream;

/** How the parts of a stream report that they are broken. */
final class Invariants {
  private Invariants() {}

  static void require(boolean holds, String invariant) {
    if (!holds) {
      throw new IllegalStateException("A stream's invariant is broken: " + invariant);
    }
  }
}
