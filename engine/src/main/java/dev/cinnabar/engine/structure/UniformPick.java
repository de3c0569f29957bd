package dev.cinnabar.engine.structure;

import java.util.random.RandomGenerator;

/** Picks an entry of a {@link HashTable}: by trying slots at random, and at last by counting. */
final class UniformPick {
  private static final int BLIND_PICKS = 64;

  private UniformPick() {}

  static long from(Directory directory, int size, RandomGenerator random) {
    for (int i = 0; i < BLIND_PICKS; i++) {
      int cell = random.nextInt(directory.cells());
      int slot = random.nextInt(directory.longestSegment());
      Segment segment = directory.segment(cell);
      if (slot < segment.slots() && segment.hash(slot) != 0 && directory.isFirstCell(cell)) {
        return HashTable.place(cell, slot);
      }
    }
    return nth(directory, random.nextInt(size));
  }

  private static long nth(Directory directory, int index) {
    int cell = 0;
    int rest = index;
    for (; rest >= directory.segment(cell).count; cell = directory.after(cell)) {
      rest -= directory.segment(cell).count;
    }
    Segment segment = directory.segment(cell);
    int slot = 0;
    for (; segment.hash(slot) == 0 || rest > 0; slot++) {
      rest -= segment.hash(slot) == 0 ? 0 : 1;
    }
    return HashTable.place(cell, slot);
  }
}
