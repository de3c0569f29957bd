package dev.cinnabar.engine.structure.string;

import static dev.cinnabar.engine.text.Bytes.getLong;
import static dev.cinnabar.engine.text.Bytes.putLong;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to combine strings bit by bit. The shorter ones count as padded with zeros. */
public enum BitOperation {
  AND,
  OR,
  XOR,
  /** Takes one string. */
  NOT;

  /** Small enough to stay in the fastest cache, beside as much of the result. */
  private static final int BLOCK = 8 * 1024;

  /** A string at the start of an array, so that one index serves all of them. */
  private record Source(byte[] array, int length) {
    static Source of(StringValue string) {
      return new Source(string.offset() == 0 ? string.array() : string.toBytes(), string.length());
    }

    /** Where its part of a block ends. */
    int end(int from, int to) {
      return Math.max(from, Math.min(to, length));
    }
  }

  /** Fills the start of an array that no string is in, as far as the longest string reaches. */
  public void apply(List<StringValue> strings, byte[] result) {
    Source[] sources = new Source[strings.size()];
    int shortest = Integer.MAX_VALUE;
    int longest = 0;
    for (int i = 0; i < sources.length; i++) {
      sources[i] = Source.of(strings.get(i));
      shortest = Math.min(shortest, sources[i].length);
      longest = Math.max(longest, sources[i].length);
    }
    int live = this == AND ? shortest : longest;
    for (int from = 0, to; from < live; from = to) {
      to = from + Math.min(BLOCK, live - from);
      applyToBlock(sources, result, from, to);
    }
    Arrays.fill(result, live, longest, (byte) 0);
  }

  private void applyToBlock(Source[] sources, byte[] result, int from, int to) {
    byte[] gathered = sources[0].array;
    if (this == NOT) {
      fold(gathered, gathered, null, result, from, to);
      return;
    }
    if (sources.length == 1 || sources[0].length < to || sources[1].length < to) {
      int end = sources[0].end(from, to);
      System.arraycopy(gathered, Math.min(from, sources[0].length), result, from, end - from);
      Arrays.fill(result, end, to, (byte) 0);
      gathered = result;
    }
    for (int next = 1; next < sources.length; gathered = result) {
      Source second = sources[next++];
      int end = second.end(from, to);
      boolean three = next < sources.length && sources[next].end(from, to) == end;
      fold(gathered, second.array, three ? sources[next++].array : null, result, from, end);
    }
  }

  /** Takes a third string along if there is one, which saves writing and reading a result. */
  private void fold(byte[] a, byte[] b, byte @Nullable [] third, byte[] result, int from, int to) {
    byte[] c = third == null ? b : third;
    long counted = third == null ? 0 : -1;
    int words = from + ((to - from) & -Long.BYTES);
    for (int i = from; i < words; i += Long.BYTES) {
      putLong(result, i, combine(getLong(a, i), getLong(b, i), getLong(c, i), counted));
    }
    for (int i = words; i < to; i++) {
      result[i] = (byte) combine(a[i], b[i], c[i], counted);
    }
  }

  /** If {@code c} only repeats {@code b}, that matters to {@link #XOR} alone. */
  private long combine(long a, long b, long c, long counted) {
    if (this == AND) {
      return a & b & c;
    }
    return this == OR ? a | b | c : this == XOR ? a ^ b ^ (c & counted) : ~a;
  }
}
