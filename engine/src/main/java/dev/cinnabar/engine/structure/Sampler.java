package dev.cinnabar.engine.structure;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;

/**
 * Takes a few entries of a {@link HashTable}, starting at a random slot. Neighbours have nothing in
 * common but their hashes, so they are as good a sample as separate picks, and much cheaper.
 *
 * <p>A search for entries with a deadline passes over each segment that has none in one step, so
 * that it stays quick when millions of entries hide a few.
 */
public final class Sampler {
  private final RandomGenerator random;

  public Sampler(RandomGenerator random) {
    this.random = random;
  }

  /** How many entries a sample can be taken from. */
  public static int eligible(HashTable<?> table, boolean withDeadlineOnly) {
    return withDeadlineOnly ? table.countWithDeadline() : table.size();
  }

  /** Gives the places of up to {@code count} entries. */
  public void sample(HashTable<?> table, boolean withDeadlineOnly, int count, LongConsumer taker) {
    int wanted = Math.min(count, eligible(table, withDeadlineOnly));
    if (wanted == 0) {
      return;
    }
    Directory directory = table.directory;
    int cell = random.nextInt(directory.cells());
    for (int steps = 0; wanted > 0; steps++) {
      Segment segment = directory.segment(cell);
      // A deadline at the very end of time looks like none, until a second round.
      if (!withDeadlineOnly || segment.earliest != Value.NEVER || steps >= directory.cells()) {
        wanted -= sample(segment, cell, withDeadlineOnly, wanted, taker);
      }
      cell = directory.after(cell) & (directory.cells() - 1);
    }
  }

  private int sample(
      Segment segment, int cell, boolean withDeadlineOnly, int wanted, LongConsumer taker) {
    int slots = segment.slots();
    int slot = random.nextInt(slots);
    int taken = 0;
    for (int left = slots; left > 0 && taken < wanted; left--) {
      if (withDeadlineOnly ? segment.deadline(slot) != NO_DEADLINE : segment.hash(slot) != 0) {
        taker.accept(HashTable.place(cell, slot));
        taken++;
      }
      slot = slot + 1 == slots ? 0 : slot + 1;
    }
    if (taken == 0) {
      // Removals leave this bound behind. The new one holds for every table that has the segment.
      segment.earliest = Value.NEVER;
    }
    return taken;
  }
}
