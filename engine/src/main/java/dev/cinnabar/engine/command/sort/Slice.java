package dev.cinnabar.engine.command.sort;

import java.util.Arrays;

/** Bytes that a value has lent, which are good until the command first writes. */
final class Slice implements Comparable<Slice> {
  final byte[] array;
  final int offset;
  final int length;

  Slice(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  static Slice of(byte[] bytes) {
    return new Slice(bytes, 0, bytes.length);
  }

  @Override
  public int compareTo(Slice other) {
    return Arrays.compareUnsigned(
        array, offset, offset + length, other.array, other.offset, other.offset + other.length);
  }
}
