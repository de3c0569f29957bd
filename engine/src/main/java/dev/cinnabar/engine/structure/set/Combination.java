package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.text.ByteSink;
import java.util.List;

/** A result of {@link SetAlgebra}. It views the sets that it came from, until one changes. */
public final class Combination {
  private final List<Selection> parts;

  /** No two parts may have a member in common. */
  Combination(List<Selection> parts) {
    this.parts = parts;
  }

  List<Selection> parts() {
    return parts;
  }

  public int size() {
    int size = 0;
    for (Selection part : parts) {
      size = Math.addExact(size, part.size());
    }
    return size;
  }

  public void lendAll(ByteSink sink) {
    for (Selection part : parts) {
      part.lendAll(sink);
    }
  }
}
