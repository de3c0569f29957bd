package dev.cinnabar.engine.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes as the key of a Java map. Being comparable keeps such a map fast when hashes collide. */
public record ByteString(byte[] bytes) implements Comparable<ByteString> {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteString that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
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
