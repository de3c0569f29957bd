package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.HashTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The running totals of the heap that a keyspace takes: its data, and what only snapshots hold.
 *
 * <p>The second is an upper bound. A large collection counts whole from its first write, although
 * its nodes are copied one by one: a single command can touch them all and cannot stop half-way, so
 * the room must be there before it starts. The keyspace's own tables count from the outset, as a
 * few thousand scattered writes copy all their segments.
 */
public final class Ledger {
  /** The totals are reported this exactly, to spare most commands an atomic write. */
  private static final long REPORT_FROM_BYTES = 16 * 1024;

  /** Who limits the heap of a keyspace. */
  public interface Auditor {
    /** The totals have moved. */
    void review();

    /** Throws the running command's error unless a copy of that size fits. */
    void requireRoom(long bytes);
  }

  private @Nullable Auditor auditor;
  private long data;
  private long retained;
  private long frozen;
  private int openSnapshots;
  private long unreported;

  Ledger() {}

  void setAuditor(Auditor auditor) {
    this.auditor = auditor;
  }

  long data() {
    return data;
  }

  long retained() {
    return retained;
  }

  void resize(long change) {
    data += change;
    moved(Math.abs(change));
  }

  void openSnapshot(List<HashTable<Object>> tables) {
    openSnapshots++;
    frozen += data;
    retain(tables.stream().mapToLong(HashTable::slotMemory).sum());
  }

  /** True if it was the last one. */
  boolean closeSnapshot() {
    if (--openSnapshots == 0) {
      frozen = 0;
      retain(0);
    }
    return openSnapshots == 0;
  }

  /** Counts bytes that have left the data. Snapshots hold no more than there was. */
  void retain(long bytes) {
    long change = Math.min(bytes, frozen - retained);
    retained += change;
    moved(Math.abs(change));
  }

  void requireRoomToCopy(long bytes) {
    if (auditor != null) {
      auditor.requireRoom(bytes);
    }
  }

  private void moved(long bytes) {
    unreported += bytes;
    if (unreported >= REPORT_FROM_BYTES && auditor != null) {
      unreported = 0;
      auditor.review();
    }
  }
}
