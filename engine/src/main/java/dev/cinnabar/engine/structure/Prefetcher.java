package dev.cinnabar.engine.structure;

import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings the slots and entries of several keys into the cache before they are looked up. One lookup
 * waits for memory twice or more in a row. Here each of those loads is made for all keys in a tight
 * loop, so that the waits overlap. Java has no prefetch instruction: the loads are summed to keep
 * the compiler from dropping them. Make a new one for each job: it keeps tables from being
 * collected.
 */
public final class Prefetcher {
  public static final int CAPACITY = 32;

  /** A smaller table is in the cache anyway. */
  private static final int WORTHWHILE_SIZE = 8192;

  private final @Nullable Segment[] segments = new Segment[CAPACITY];
  private final @Nullable HashTable<?>[] tables = new HashTable<?>[CAPACITY];
  private final int[] hashes = new int[CAPACITY];
  private final int[] slots = new int[CAPACITY];
  private int count;

  @SuppressWarnings("unused") // Written only so that the loads are made.
  private long sink;

  public static boolean isWorthwhile(HashTable<?> table) {
    return table.size() >= WORTHWHILE_SIZE;
  }

  /** Notes a key for the next {@link #fetch}. Keys past the capacity are ignored. */
  public void add(HashTable<?> table, byte[] key, int offset, int length) {
    if (count < CAPACITY) {
      int hash = table.hash(key, offset, length);
      Segment segment = table.directory.segment(table.directory.cellOf(hash));
      tables[count] = table;
      segments[count] = segment;
      hashes[count] = hash;
      slots[count++] = segment.home(hash);
    }
  }

  public void fetch() {
    fetch((entry, index) -> {});
  }

  /** Also shows each object that most likely has a key, with that key's turn in being added. */
  @SuppressWarnings("NullAway") // The first count segments are set.
  public void fetch(ObjIntConsumer<Object> found) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      Segment segment = segments[i];
      int slot = slots[i];
      sum += segment.hash(slot) + segment.deadline(slot);
      sum += segment.object(slot) == null ? 0 : 1;
    }
    for (int i = 0; i < count; i++) {
      int slot = segments[i].seek(hashes[i]);
      slots[i] = segments[i].hash(slot) == hashes[i] ? slot : -1;
    }
    for (int i = 0; i < count; i++) {
      if (slots[i] >= 0) {
        sum += tables[i].touch(segments[i], slots[i]);
      }
    }
    sink = sum;
    for (int i = 0; i < count; i++) {
      Object entry = slots[i] < 0 ? null : segments[i].object(slots[i]);
      if (entry != null) {
        found.accept(entry, i);
      }
    }
    count = 0;
  }
}
