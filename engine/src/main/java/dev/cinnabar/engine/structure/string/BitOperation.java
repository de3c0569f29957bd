package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.List;

/** The ways to combine strings bit by bit. The shorter ones count as padded with zeros. */
public enum BitOperation {
  AND,
  OR,
  XOR,
  /** Takes one string. */
  NOT;

  /** Small enough to stay in the fastest cache, beside as much of the result. */
  private static final int BLOCK = 8 * 1024;

  /** Fills a string that is as long as the longest source, and is none of them. */
  public void apply(List<StringValue> sources, StringValue result) {
    int live = result.length();
    for (StringValue source : sources) {
      live = this == AND ? Math.min(live, source.length()) : live;
    }
    for (int from = 0; from < live; from += BLOCK) {
      applyToBlock(sources, result, from, Math.min(BLOCK, live - from));
    }
    clear(result, live, result.length());
  }

  private void applyToBlock(List<StringValue> sources, StringValue result, int from, int size) {
    StringValue gathered = sources.get(0);
    if (this == NOT) {
      fold(gathered, gathered, result, from, size);
      return;
    }
    if (sources.size() == 1
        || sources.get(1).length() < from + size
        || gathered.length() < from + size) {
      int copied = reach(gathered, from, size);
      System.arraycopy(
          gathered.array(),
          gathered.offset() + Math.min(from, gathered.length()),
          result.array(),
          result.offset() + from,
          copied);
      clear(result, from + copied, from + size);
      gathered = result;
    }
    for (int i = 1; i < sources.size(); i++, gathered = result) {
      fold(gathered, sources.get(i), result, from, reach(sources.get(i), from, size));
    }
  }

  /** How much a source has of a block. */
  private static int reach(StringValue source, int from, int size) {
    return Math.max(0, Math.min(size, source.length() - from));
  }

  private static void clear(StringValue string, int from, int to) {
    Arrays.fill(string.array(), string.offset() + from, string.offset() + to, (byte) 0);
  }

  private void fold(StringValue left, StringValue right, StringValue result, int from, int size) {
    byte[] a = left.array();
    byte[] b = right.array();
    byte[] target = result.array();
    int inA = left.offset() + from;
    int inB = right.offset() + from;
    int at = result.offset() + from;
    int words = size & -Long.BYTES;
    for (int i = 0; i < words; i += Long.BYTES) {
      Bytes.putLong(target, at + i, combine(Bytes.getLong(a, inA + i), Bytes.getLong(b, inB + i)));
    }
    for (int i = words; i < size; i++) {
      target[at + i] = (byte) combine(a[inA + i], b[inB + i]);
    }
  }

  private long combine(long a, long b) {
    return this == AND ? a & b : this == OR ? a | b : this == XOR ? a ^ b : ~a;
  }
}
