package dev.cinnabar.engine.structure;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Maps the first bits of a hash to its {@link Segment}, and keeps segments of a good size: it
 * grows, splits, shrinks or merges one at a time. A segment that tells fewer bits apart than the
 * directory fills several cells in a row.
 */
final class Directory {
  private static final int SPLIT_FROM = 1400;
  private static final int MERGE_BELOW = 256;
  private static final int MAX_DEPTH = 22;

  private Segment[] cells;
  private int depth;
  private long segmentBytes;

  /** Only segments that carry this token may be changed while there are copies. */
  private Object owner = new Object();

  private boolean shared;
  private int longestSegment;

  Directory(int expectedEntries) {
    while (expectedEntries >> depth > SPLIT_FROM) {
      depth++;
    }
    cells = new Segment[1 << depth];
    for (int cell = 0; cell < cells.length; cell++) {
      cells[cell] = Segment.empty(depth, expectedEntries >> depth, 1, owner);
    }
    segmentBytes = cells.length * cells[0].memory();
    longestSegment = cells[0].slots();
  }

  private Directory(Directory original) {
    cells = original.cells.clone();
    depth = original.depth;
    segmentBytes = original.segmentBytes;
    longestSegment = original.longestSegment;
    shared = true;
  }

  Directory copy() {
    owner = new Object();
    shared = true;
    return new Directory(this);
  }

  void reclaim() {
    shared = false;
  }

  int cells() {
    return cells.length;
  }

  int cellOf(int hash) {
    return Segment.prefix(hash, depth);
  }

  Segment segment(int cell) {
    return cells[cell];
  }

  Segment segmentOf(int hash) {
    return cells[cellOf(hash)];
  }

  /** The first cell of the next segment. */
  int after(int cell) {
    return (cell | (span(cells[cell]) - 1)) + 1;
  }

  boolean isFirstCell(int cell) {
    return (cell & (span(cells[cell]) - 1)) == 0;
  }

  /** No segment has more slots than this. */
  int longestSegment() {
    return longestSegment;
  }

  private int span(Segment segment) {
    return 1 << (depth - segment.depth);
  }

  boolean isShared(int cell, int slot) {
    return shared && (!owns(cells[cell]) || cells[cell].isMarkedShared(slot));
  }

  private boolean owns(Segment segment) {
    return segment.owner == owner;
  }

  Segment writable(int cell) {
    Segment segment = cells[cell];
    if (shared && !owns(segment)) {
      segment = segment.copyFor(owner);
      fill(cell, segment);
    }
    return segment;
  }

  void set(int cell, int slot, int hash, int address, @Nullable Object object) {
    Segment segment = writable(cell);
    if (object == null) {
      segment.set(slot, hash, address, null);
    } else {
      segmentBytes -= segment.memory();
      segment.set(slot, hash, address, object);
      segmentBytes += segment.memory();
    }
  }

  void setDeadline(int cell, int slot, long deadline) {
    Segment segment = writable(cell);
    segmentBytes -= segment.memory();
    segment.setDeadline(slot, deadline);
    segmentBytes += segment.memory();
  }

  /** The cell of a writable segment that has room for this hash. */
  int makeRoom(int hash) {
    Segment segment = writable(cellOf(hash));
    if (segment.isFull()) {
      int prefix = Segment.prefix(hash, segment.depth);
      if (segment.count < SPLIT_FROM || segment.depth == MAX_DEPTH) {
        rebuild(segment.depth, prefix, segment);
      } else {
        resize(Math.max(depth, segment.depth + 1));
        rebuild(segment.depth + 1, 2 * prefix, segment);
        rebuild(segment.depth + 1, 2 * prefix + 1, segment);
      }
      segmentBytes -= segment.memory();
    }
    return cellOf(hash);
  }

  /** Gives back the room that a removal from this cell's writable segment left. */
  void tidy(int cell) {
    Segment segment = cells[cell];
    int span = span(segment);
    if (segment.depth > 0 && segment.count < MERGE_BELOW) {
      Segment buddy = cells[cell ^ span];
      if (buddy.depth == segment.depth && buddy.count + segment.count < MERGE_BELOW) {
        merge(cell & ~span, cell | span);
        return;
      }
    }
    if (segment.isSparse()) {
      rebuild(segment.depth, cell / span, segment);
      segmentBytes -= segment.memory();
    }
  }

  private void merge(int lowCell, int highCell) {
    Segment low = writable(lowCell);
    Segment high = writable(highCell);
    rebuild(low.depth - 1, lowCell / (2 * span(low)), low, high);
    segmentBytes -= low.memory() + high.memory();
    int deepest = 0;
    for (int cell = 0; cell < cells.length && deepest < depth; cell = after(cell)) {
      deepest = Math.max(deepest, cells[cell].depth);
    }
    int mergedCell = lowCell >>> (depth - deepest);
    resize(deepest);
    tidy(mergedCell);
  }

  private void rebuild(int newDepth, int prefix, Segment... sources) {
    Segment segment = Segment.of(newDepth, prefix, owner, sources);
    fill(prefix << (depth - newDepth), segment);
    segmentBytes += segment.memory();
    longestSegment = Math.max(depth == 0 ? 0 : longestSegment, segment.slots());
  }

  private void fill(int cell, Segment segment) {
    int span = span(segment);
    Arrays.fill(cells, cell & -span, (cell & -span) + span, segment);
  }

  private void resize(int newDepth) {
    if (newDepth != depth) {
      Segment[] resized = new Segment[1 << newDepth];
      for (int cell = 0; cell < resized.length; cell++) {
        resized[cell] = cells[(int) (((long) cell << depth) >>> newDepth)];
      }
      cells = resized;
      depth = newDepth;
    }
  }

  long memory() {
    return segmentBytes + Sizes.array(cells.length, Sizes.REFERENCE);
  }
}
