package dev.cinnabar.engine.structure;

/** Closes the holes in a table's {@link Arena}, in steps so short that nobody waits for one. */
public final class Compaction {
  /** Hears of each move, while the entry can be read at both addresses. */
  public interface Listener {
    void moved(int from, int to);
  }

  /** A step frees about a sixth of this, which is more than one removal can have wasted. */
  private static final int STEP_BYTES = 8 * Arena.LONGEST_ENTRY;

  private static final int BATCH = 32;

  private final HashTable<?> table;
  private final Arena arena;
  private final Listener listener;
  private final int[] addresses = new int[BATCH];
  private final int[] hashes = new int[BATCH];

  @SuppressWarnings("unused") // Written so that the slots are loaded ahead, as in a Prefetcher.
  private long sink;

  Compaction(HashTable<?> table, Listener listener) {
    this.table = table;
    this.listener = listener;
    arena = table.arena;
  }

  /** Places stay as they are. */
  void step() {
    for (int bytes = 0; bytes < STEP_BYTES && arena.isWasteful(); ) {
      int count = arena.nextToMove(addresses);
      byte[] chunk = arena.chunk(addresses[0]);
      for (int i = 0; i < count; i++) {
        hashes[i] = table.hashOfEntry(chunk, Arena.start(addresses[i]));
        bytes += 1 + arena.length(addresses[i]);
      }
      long sum = 0;
      for (int i = 0; i < count; i++) {
        Segment segment = table.directory.segmentOf(hashes[i]);
        sum += segment.touch(segment.home(hashes[i]));
      }
      sink = sum;
      for (int i = 0; i < count; i++) {
        moveIfLive(chunk, addresses[i], hashes[i]);
      }
    }
  }

  private void moveIfLive(byte[] chunk, int address, int hash) {
    int cell = table.directory.cellOf(hash);
    Segment segment = table.directory.segment(cell);
    for (int slot = segment.seek(hash); segment.hash(slot) == hash; slot++) {
      if (segment.address(slot) == address) {
        int moved = arena.add(chunk, Arena.start(address), arena.length(address));
        if (moved != Arena.NONE) {
          table.directory.set(cell, slot, hash, moved, null);
          listener.moved(address, moved);
          arena.remove(address);
        }
        return;
      }
    }
  }
}
