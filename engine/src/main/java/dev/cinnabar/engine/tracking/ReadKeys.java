package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.ByteString;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Who has read which key since it last changed. As in Redis, a key's name stands for that name in
 * every database. Readers are kept by id, so that a client's leaving costs no walk over the table.
 */
final class ReadKeys {
  private static final long[] NOBODY = {};

  private final Allowance allowance;
  private final LongPredicate isConnected;

  /** Oldest first. Each array of ids is sorted. */
  private Map<ByteString, long[]> readersByKey = new LinkedHashMap<>();

  private long readings;

  ReadKeys(HeapBudget budget, LongPredicate isConnected) {
    allowance = new Allowance(budget);
    this.isConnected = isConnected;
  }

  void add(ByteString key, long reader) {
    long[] before = readersByKey.getOrDefault(key, NOBODY);
    if (Arrays.binarySearch(before, reader) < 0) {
      long[] after = with(withFewGone(before), reader);
      readersByKey.put(key, after);
      count(key, before, after);
    }
  }

  /** A key that never changes would otherwise gather every client that ever read it. */
  private long[] withFewGone(long[] ids) {
    return ids.length > 1 && Integer.bitCount(ids.length) == 1
        ? Arrays.stream(ids).filter(isConnected).toArray()
        : ids;
  }

  private static long[] with(long[] ids, long id) {
    int at = ~Arrays.binarySearch(ids, id);
    long[] more = Arrays.copyOf(ids, ids.length + 1);
    System.arraycopy(ids, at, more, at + 1, ids.length - at);
    more[at] = id;
    return more;
  }

  /** Forgets a key, and gives its readers. */
  long[] remove(ByteString key) {
    long[] readers = readersByKey.remove(key);
    if (readers == null) {
      return NOBODY;
    }
    count(key, readers, NOBODY);
    return readers;
  }

  private void count(ByteString key, long[] before, long[] after) {
    readings += after.length - before.length;
    allowance.add(size(key, after) - size(key, before));
  }

  private static long size(ByteString key, long[] ids) {
    return ids.length == 0 ? 0 : Allowance.entrySize(key) + Sizes.array(ids.length, Long.BYTES);
  }

  /** The key to give up first, or null if the table is within its limits. No limit is 0. */
  @Nullable ByteString surplus(long maxKeys) {
    boolean tooMany = maxKeys > 0 && readersByKey.size() > maxKeys;
    return tooMany || allowance.isExceeded() ? readersByKey.keySet().iterator().next() : null;
  }

  void clear() {
    readersByKey = new LinkedHashMap<>();
    readings = 0;
    allowance.releaseAll();
  }

  int keys() {
    return readersByKey.size();
  }

  long readings() {
    return readings;
  }
}
