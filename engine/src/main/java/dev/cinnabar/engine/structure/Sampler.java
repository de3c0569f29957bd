package dev.cinnabar.engine.structure;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import java.util.function.ObjLongConsumer;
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

  /** Gives up to {@code count} entries, each with its deadline. */
  public <E> void sample(
      HashTable<E> table, boolean withDeadlineOnly, int count, ObjLongConsumer<E> taker) {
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
        wanted -= sample(table, segment, withDeadlineOnly, wanted, taker);
      }
      cell = directory.after(cell) & (directory.cells() - 1);
    }
  }

  private <E> int sample(
      HashTable<E> table,
      Segment segment,
      boolean withDeadlineOnly,
      int wanted,
      ObjLongConsumer<E> taker) {
    int slots = segment.hashes.length;
    int slot = random.nextInt(slots);
    int taken = 0;
    for (int left = slots; left > 0 && taken < wanted; left--) {
      if (withDeadlineOnly ? segment.deadline(slot) != NO_DEADLINE : segment.hashes[slot] != 0) {
        taker.accept(table.entryIn(segment, slot), segment.deadline(slot));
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
