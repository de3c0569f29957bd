package dev.cinnabar.engine.structure.string;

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

  /** The result, whose length is that of the longest source. */
  public byte[] apply(List<StringValue> sources, int length) {
    byte[] result = new byte[length];
    byte[] gathered = new byte[Math.min(BLOCK, length)];
    byte[] next = new byte[gathered.length];
    int live =
        this == AND ? sources.stream().mapToInt(StringValue::length).min().orElse(0) : length;
    for (int from = 0; from < live; from += BLOCK) {
      int size = Math.min(BLOCK, live - from);
      if (this == NOT) {
        Arrays.fill(gathered, (byte) -1);
      } else {
        Arrays.fill(gathered, read(sources.get(0), from, gathered), gathered.length, (byte) 0);
      }
      for (int i = this == NOT ? 0 : 1; i < sources.size(); i++) {
        fold(gathered, next, read(sources.get(i), from, next));
      }
      System.arraycopy(gathered, 0, result, from, size);
    }
    return result;
  }

  /** Copies what a source has of a block, and says how much that is. */
  private static int read(StringValue source, int from, byte[] block) {
    int size = Math.max(0, Math.min(block.length, source.length() - from));
    System.arraycopy(
        source.array(), source.offset() + Math.min(from, source.length()), block, 0, size);
    return size;
  }

  /** The compiler uses vector instructions only if both arrays have the same index. */
  private void fold(byte[] result, byte[] source, int length) {
    switch (this) {
      case AND -> {
        for (int i = 0; i < length; i++) {
          result[i] &= source[i];
        }
      }
      case OR -> {
        for (int i = 0; i < length; i++) {
          result[i] |= source[i];
        }
      }
      case XOR, NOT -> {
        for (int i = 0; i < length; i++) {
          result[i] ^= source[i];
        }
      }
    }
  }
}
