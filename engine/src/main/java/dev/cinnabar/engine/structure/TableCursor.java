package dev.cinnabar.engine.structure;

/** Walks a {@link HashTable} in the order of its hashes. It starts before the first entry. */
public final class TableCursor {
  private final HashTable<?> table;
  private long remaining;
  private int cell;
  private Segment segment;
  private int slot;

  /** The entries still to come among the 64 slots at {@link #from}, which spares a branch each. */
  private long ahead;

  private int from;
  private int lastHash;
  private long resumeAt;

  TableCursor(HashTable<?> table, long position, long count) {
    int hash = ((int) position | Integer.MIN_VALUE) & ~Segment.SHARED;
    this.table = table;
    remaining = count;
    cell = table.directory.cellOf(hash);
    segment = table.directory.segment(cell);
    from = segment.seek(hash);
    ahead = segment.taken(from);
  }

  /** Moves to the next entry. Once this is false, the cursor is spent. */
  public boolean next() {
    while (ahead == 0) {
      from += Long.SIZE;
      if (from >= segment.slots()) {
        cell = table.directory.after(cell);
        if (cell == table.directory.cells()) {
          return false;
        }
        segment = table.directory.segment(cell);
        from = 0;
      }
      ahead = segment.taken(from);
    }
    slot = from + Long.numberOfTrailingZeros(ahead);
    ahead &= ahead - 1;
    int hash = segment.hash(slot);
    // A position cannot tell entries of one hash apart, so they go on one page.
    if (remaining-- <= 0 && hash != lastHash) {
      resumeAt = hash & Integer.MAX_VALUE;
      return false;
    }
    lastHash = hash;
    return true;
  }

  /** Moves on by some entries that the table must have, and looks only at the last. */
  public void advance(int entries) {
    for (int left = entries; left > 0; left--) {
      for (; left > 1 && ahead != 0; left--) {
        ahead &= ahead - 1;
      }
      next();
    }
  }

  public long place() {
    return HashTable.place(cell, slot);
  }

  /** The array that holds the entry from {@link #start}. */
  public byte[] array() {
    return table.arrayIn(segment, slot);
  }

  public int start() {
    return Arena.start(segment.address(slot));
  }

  public long deadline() {
    return segment.deadline(slot);
  }

  /** Where the next scan starts once this cursor is spent, or 0 if it reached the end. */
  public long resumeAt() {
    return resumeAt;
  }
}
