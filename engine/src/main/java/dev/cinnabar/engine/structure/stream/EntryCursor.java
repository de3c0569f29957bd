package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.text.ByteSink;
import java.util.ArrayList;
import java.util.List;

/**
 * Walks a range of a stream's entries, whose size it knows in advance. It starts before the first,
 * and is good until an entry is added or removed.
 */
public final class EntryCursor {
  /** The entries of one block that are in the range. */
  private record Slice(Block block, int from, int count) {}

  private final List<Slice> slices = new ArrayList<>();
  private final boolean reverse;
  private long count;
  private int nextSlice;
  private int leftInSlice;
  private int index;

  @SuppressWarnings("NullAway.Init") // Set by next, which comes before any reading.
  private Block block;

  private final EntryHead head = new EntryHead();

  EntryCursor(
      SharedTree<StreamId, Block> blocks, StreamId min, StreamId max, long limit, boolean reverse) {
    this.reverse = reverse;
    if (limit == 0 || max.isBefore(min)) {
      return;
    }
    Block at = blocks.floor(reverse ? max : min);
    if (at == null && !reverse) {
      at = blocks.first();
    }
    while (at != null && !max.isBefore(at.base)) {
      boolean holdsMin = at.base.isBefore(min);
      include(at, holdsMin ? at.countBefore(min) : 0, at.countThrough(max), limit);
      StreamId before = at.base.previous();
      if (count == limit || (reverse && (holdsMin || before == null))) {
        return;
      }
      at = reverse && before != null ? blocks.floor(before) : blocks.higher(at.base);
    }
  }

  private void include(Block source, int from, int to, long limit) {
    int taken = (int) Math.min(to - from, limit - count);
    if (taken > 0) {
      slices.add(new Slice(source, reverse ? to - taken : from, taken));
      count += taken;
    }
  }

  /** How many entries the range has in all. */
  public long count() {
    return count;
  }

  /** About how many bytes all the range's names and values have. */
  public long stringBytes() {
    long bytes = 0;
    for (Slice slice : slices) {
      bytes += slice.block.stringBytes(slice.from, slice.count);
    }
    return bytes;
  }

  /** Moves to the next entry, if there is one. */
  public boolean next() {
    if (leftInSlice > 0) {
      leftInSlice--;
      index += reverse ? -1 : 1;
    } else if (nextSlice < slices.size()) {
      Slice slice = slices.get(nextSlice++);
      block = slice.block;
      leftInSlice = slice.count - 1;
      index = reverse ? slice.from + leftInSlice : slice.from;
    } else {
      return false;
    }
    block.read(index, head);
    return true;
  }

  public StreamId id() {
    return head.id();
  }

  public int fieldCount() {
    return block.fieldCount(head);
  }

  /** Gives the entry's names and values in turn. */
  public void forEachString(ByteSink sink) {
    block.forEachString(head, sink);
  }
}
