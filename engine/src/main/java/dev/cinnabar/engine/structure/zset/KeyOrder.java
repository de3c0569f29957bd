package dev.cinnabar.engine.structure.zset;

/**
 * Puts things in order by a number that each has, without comparing the things.
 *
 * <p>Keys are dealt into about as many buckets as there are keys, by where they lie between the
 * least and the greatest, and a crowded bucket is dealt again. Each deal settles at least five of
 * the 64 bits, so the time is linear. One insertion sort then finishes all the small buckets.
 */
public final class KeyOrder {
  private static final int CROWD = 16;

  /** More buckets than this many bits tell apart would not stay in the cache. */
  private static final int MAX_BITS = 11;

  private final long[] keys;
  private final int[] order;
  private final long[] dealtKeys;
  private final int[] dealtOrder;

  private KeyOrder(long[] keys) {
    this.keys = keys;
    order = new int[keys.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = i;
    }
    dealtKeys = new long[keys.length];
    dealtOrder = new int[keys.length];
  }

  /** A key that is ordered as the number is, which must not be NaN. The two zeros have one key. */
  public static long keyOf(double number) {
    long bits = Double.doubleToRawLongBits(number + 0.0);
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /** Sorts the keys, and gives for each the index that it had. Equal keys keep their order. */
  public static int[] sort(long[] keys) {
    KeyOrder sorting = new KeyOrder(keys);
    if (keys.length >= CROWD) {
      sorting.deal(0, keys.length);
    }
    sorting.finish();
    return sorting.order;
  }

  private void deal(int from, int to) {
    long least = keys[from];
    long greatest = least;
    for (int i = from + 1; i < to; i++) {
      least = Math.min(least, keys[i]);
      greatest = Math.max(greatest, keys[i]);
    }
    if (least == greatest) {
      return;
    }
    int shift = Math.max(0, bits(greatest - least) - Math.min(MAX_BITS, bits(to - from)));
    int start = from;
    for (int end : fillBuckets(from, to, least, shift, (int) ((greatest - least) >>> shift) + 1)) {
      if (end - start >= CROWD) {
        deal(start, end);
      }
      start = end;
    }
  }

  /** Gives where each bucket ends. */
  private int[] fillBuckets(int from, int to, long least, int shift, int buckets) {
    int[] next = new int[buckets];
    for (int i = from; i < to; i++) {
      next[(int) ((keys[i] - least) >>> shift)]++;
    }
    for (int bucket = 0, start = from; bucket < buckets; bucket++) {
      int size = next[bucket];
      next[bucket] = start;
      start += size;
    }
    for (int i = from; i < to; i++) {
      int at = next[(int) ((keys[i] - least) >>> shift)]++;
      dealtKeys[at] = keys[i];
      dealtOrder[at] = order[i];
    }
    System.arraycopy(dealtKeys, from, keys, from, to - from);
    System.arraycopy(dealtOrder, from, order, from, to - from);
    return next;
  }

  private static int bits(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  private void finish() {
    for (int i = 1; i < keys.length; i++) {
      long key = keys[i];
      int index = order[i];
      int at = i;
      for (; at > 0 && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        order[at] = order[at - 1];
      }
      keys[at] = key;
      order[at] = index;
    }
  }
}
