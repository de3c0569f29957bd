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

  private static final int CACHE_LINE = 64;
  private static final byte[] NOTHING = new byte[1];

  /** Beyond this much of an entry, the processor fetches ahead by itself. */
  private static final int LONGEST_FETCH = 6 * CACHE_LINE;

  /** A smaller table is in the cache anyway. */
  private static final int WORTHWHILE_SIZE = 16_384;

  private final @Nullable HashTable<?>[] tables = new HashTable<?>[CAPACITY];
  private final int[] hashes = new int[CAPACITY];
  private int count;

  @SuppressWarnings("unused") // Written only so that the loads are made.
  private long sink;

  public static boolean isWorthwhile(HashTable<?> table) {
    return table.size() >= WORTHWHILE_SIZE;
  }

  public boolean isFull() {
    return count == CAPACITY;
  }

  /** Notes a key for the next {@link #fetch}, unless this {@link #isFull}. */
  public void add(HashTable<?> table, byte[] key, int offset, int length) {
    if (!isFull()) {
      tables[count] = table;
      hashes[count++] = table.hash(key, offset, length);
    }
  }

  public void fetch() {
    fetch((entry, index) -> {});
  }

  /** Also shows each object that most likely has a key, with that key's turn in being added. */
  @SuppressWarnings("NullAway") // The first count tables are set.
  public void fetch(ObjIntConsumer<Object> found) {
    int keys = count;
    count = 0;
    Segment[] segments = new Segment[keys];
    int[] at = new int[keys];
    for (int i = 0; i < keys; i++) {
      segments[i] = tables[i].directory.segmentOf(hashes[i]);
    }
    for (int i = 0; i < keys; i++) {
      at[i] = segments[i].home(hashes[i]);
    }
    long sum = 0;
    for (int i = 0; i < keys; i++) {
      sum += segments[i].touch(at[i]);
    }
    byte[][] arrays = new byte[keys][];
    Object[] objects = null;
    for (int i = 0; i < keys; i++) {
      int slot = segments[i].seek(hashes[i]);
      int address = segments[i].hash(slot) == hashes[i] ? segments[i].address(slot) : Arena.NONE;
      at[i] = Arena.start(address);
      arrays[i] = address == Arena.NONE ? NOTHING : tables[i].arena.chunk(address);
      if (address == Arena.NONE && segments[i].hash(slot) == hashes[i]) {
        objects = objects == null ? new Object[keys] : objects;
        objects[i] = segments[i].object(slot);
      }
    }
    for (int i = 0; objects != null && i < keys; i++) {
      arrays[i] = objects[i] == null ? arrays[i] : Headed.head(objects[i]);
    }
    sink = sum + touchEntries(arrays, at);
    for (int i = 0; objects != null && i < keys; i++) {
      if (objects[i] != null) {
        found.accept(objects[i], i);
      }
    }
  }

  private static int touchEntries(byte[][] arrays, int[] starts) {
    int sum = 0;
    for (int i = 0; i < arrays.length; i++) {
      sum += arrays[i][starts[i]];
    }
    for (int i = 0; i < arrays.length; i++) {
      byte[] array = arrays[i];
      int length = starts[i] == 0 ? array.length : Arena.lengthAt(array, starts[i]);
      int last = starts[i] + Math.min(length, LONGEST_FETCH) - 1;
      sum += array[last];
      for (int at = starts[i] + CACHE_LINE; at < last; at += CACHE_LINE) {
        sum += array[at];
      }
    }
    return sum;
  }
}
