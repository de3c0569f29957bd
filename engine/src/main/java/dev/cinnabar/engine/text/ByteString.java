package dev.cinnabar.engine.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes as the key of a Java map. Being comparable keeps such a map fast when hashes collide. */
public record ByteString(byte[] bytes) implements Comparable<ByteString> {
  private static final long ODD = 0x9e3779b97f4a7c15L;

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteString that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    long hash = bytes.length;
    int at = 0;
    for (; at + Long.BYTES <= bytes.length; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Bytes.getLong(bytes, at)) * ODD, Integer.SIZE);
    }
    for (; at < bytes.length; at++) {
      hash = 31 * hash + bytes[at];
    }
    return Long.hashCode(hash * ODD);
  }

  @Override
  public int compareTo(ByteString other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public String toString() {
    return Bytes.text(bytes);
  }
}
