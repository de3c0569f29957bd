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

  /** The result, whose length is that of the longest source. */
  public byte[] apply(List<StringValue> sources, int length) {
    byte[] result = new byte[length];
    int live = length;
    if (this == AND) {
      for (StringValue source : sources) {
        live = Math.min(live, source.length());
      }
    }
    if (this == NOT) {
      Arrays.fill(result, (byte) -1);
    } else {
      StringValue first = sources.get(0);
      System.arraycopy(first.array(), first.offset(), result, 0, Math.min(live, first.length()));
    }
    for (StringValue source : sources.subList(this == NOT ? 0 : 1, sources.size())) {
      fold(result, source.array(), source.offset(), Math.min(live, source.length()));
    }
    return result;
  }

  private void fold(byte[] result, byte[] source, int offset, int length) {
    int whole = length & -Long.BYTES;
    for (int i = 0; i < whole; i += Long.BYTES) {
      Bytes.putLong(
          result, i, combine(Bytes.getLong(result, i), Bytes.getLong(source, offset + i)));
    }
    for (int i = whole; i < length; i++) {
      result[i] = (byte) combine(result[i], source[offset + i]);
    }
  }

  /** Unlike a switch, these tests are hoisted out of the caller's loop by the compiler. */
  private long combine(long result, long source) {
    if (this == AND) {
      return result & source;
    }
    return this == OR ? result | source : result ^ source;
  }
}
