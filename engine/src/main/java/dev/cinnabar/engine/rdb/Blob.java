package dev.cinnabar.engine.rdb;

import java.io.IOException;

/** Elements packed into one string. Every read is checked against that string's end. */
abstract class Blob implements Elements {
  static final int END = 0xff;

  /** In a header: there are too many elements to count there. */
  static final int UNCOUNTED = 0xffff;

  private final RdbInput in;
  private final String name;
  private final byte[] bytes;
  private int position;

  Blob(RdbInput in, String name) throws IOException {
    this.in = in;
    this.name = name;
    bytes = in.blob();
  }

  final int size() {
    return bytes.length;
  }

  final int position() {
    return position;
  }

  final void check(boolean sound, String problem) throws RdbException {
    if (!sound) {
      throw in.damage(name + " " + problem);
    }
  }

  /** Whether the end marker is next, which must then be the last byte. */
  final boolean atEnd() throws RdbException {
    check(position < bytes.length, "has no end");
    boolean end = bytes[position] == (byte) END;
    check(!end || position == bytes.length - 1, "goes on after its end");
    return end;
  }

  /** Moves past some bytes, and says where they start. */
  final int pass(long length) throws RdbException {
    check(length <= bytes.length - position, "has an element that runs past its end");
    position += (int) length;
    return position - (int) length;
  }

  final int unsignedByte() throws RdbException {
    return bytes[pass(1)] & 0xff;
  }

  /** A little-endian integer. */
  final long unsigned(int width) throws RdbException {
    int at = pass(width);
    long value = 0;
    for (int i = width - 1; i >= 0; i--) {
      value = value << Byte.SIZE | (bytes[at + i] & 0xff);
    }
    return value;
  }

  final long signed(int width) throws RdbException {
    int unused = Long.SIZE - Byte.SIZE * width;
    return unsigned(width) << unused >> unused;
  }

  final byte[] take(long length) throws RdbException {
    int at = pass(length);
    byte[] element = in.allocate((int) length);
    System.arraycopy(bytes, at, element, 0, element.length);
    return element;
  }
}
