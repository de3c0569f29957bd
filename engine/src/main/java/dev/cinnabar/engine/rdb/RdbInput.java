package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Reads the format's numbers and strings, and keeps the offset and the checksum. No length is
 * believed: an array is made only for bytes that have come, and a large one only if there is room.
 */
final class RdbInput {
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int MAX_STRING = Integer.MAX_VALUE - 16;
  private static final int WORTH_ASKING_BYTES = 32 * 1024;

  private final InputStream source;
  private final LongConsumer room;
  private final byte[] buffer;
  private int position;
  private int limit;

  /** The length and the checksum of what came before the buffer. */
  private long passed;

  private long checksum;

  private long keyBytes;
  private long valueBytes;
  private long blobBytes;
  private long granted;

  /**
   * Reads a stream, perhaps past the end of the RDB.
   *
   * @param room is told what heap the present value is about to take, and throws if it must not
   */
  RdbInput(InputStream source, LongConsumer room) {
    this.source = source;
    this.room = room;
    buffer = new byte[BUFFER_BYTES];
  }

  /** Reads the start of an array in place. */
  RdbInput(byte[] bytes, int length, LongConsumer room) {
    this.room = room;
    source = InputStream.nullInputStream();
    buffer = bytes;
    limit = length;
  }

  long offset() {
    return passed + position;
  }

  /** The checksum of all that has been read. */
  long checksum() {
    return Crc64.update(checksum, buffer, 0, position);
  }

  RdbException damage(String problem) {
    return new RdbException(problem, offset());
  }

  void check(boolean sound, String problem) throws RdbException {
    if (!sound) {
      throw damage(problem);
    }
  }

  /** Notes that what was read before has gone to someone who counts it. */
  void beginRecord() {
    keyBytes = 0;
    valueBytes = 0;
    blobBytes = 0;
    granted = 0;
  }

  /** Asks for room for the value that is being built to take this much heap. */
  void reserve(long bytes) {
    valueBytes = bytes;
    reserveMore(0);
  }

  byte[] allocate(int length) {
    reserveMore(length);
    return new byte[length];
  }

  private void reserveMore(long bytes) {
    long needed = keyBytes + valueBytes + blobBytes + bytes;
    if (needed >= granted + WORTH_ASKING_BYTES) {
      room.accept(needed);
      granted = needed;
    }
  }

  /** The next byte, which stays unread, or -1 at the end. */
  int peek() throws IOException {
    return position < limit || refill() ? buffer[position] & 0xff : -1;
  }

  int unsignedByte() throws IOException {
    awaitByte();
    return buffer[position++] & 0xff;
  }

  private void awaitByte() throws IOException {
    if (position == limit && !refill()) {
      throw damage("the data ends too early");
    }
  }

  private boolean refill() throws IOException {
    long sum = checksum();
    int count = source.read(buffer);
    if (count <= 0) {
      return false;
    }
    checksum = sum;
    passed += limit;
    position = 0;
    limit = count;
    return true;
  }

  long littleEndian(int width) throws IOException {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (long) unsignedByte() << (Byte.SIZE * i);
    }
    return value;
  }

  long signed(int width) throws IOException {
    int unused = Long.SIZE - Byte.SIZE * width;
    return littleEndian(width) << unused >> unused;
  }

  long bigEndian(int width) throws IOException {
    return Long.reverseBytes(littleEndian(width)) >>> (Long.SIZE - Byte.SIZE * width);
  }

  /** Any 64 bits, in the format's variable width. */
  long number() throws IOException {
    int first = unsignedByte();
    if (first < Markers.NUMBER_14) {
      return first;
    }
    if (first < Markers.NUMBER_32) {
      return (long) (first - Markers.NUMBER_14) << Byte.SIZE | unsignedByte();
    }
    check(first <= Markers.NUMBER_64, "a length has an unknown form");
    return bigEndian(first == Markers.NUMBER_32 ? Integer.BYTES : Long.BYTES);
  }

  /** A number that cannot be negative. */
  long count() throws IOException {
    long count = number();
    check(count >= 0, "a count is too large");
    return count;
  }

  private int length() throws IOException {
    long length = count();
    check(length <= MAX_STRING, "a string is longer than 2 GB");
    return (int) length;
  }

  byte[] string() throws IOException {
    if (peek() < Markers.STRING_INT_8) {
      return raw(length());
    }
    return switch (unsignedByte()) {
      case Markers.STRING_INT_8 -> Longs.format(signed(Byte.BYTES));
      case Markers.STRING_INT_16 -> Longs.format(signed(Short.BYTES));
      case Markers.STRING_INT_32 -> Longs.format(signed(Integer.BYTES));
      case Markers.STRING_LZF -> compressed();
      default -> throw damage("a string has an unknown form");
    };
  }

  /** A string that takes room until the next record, by when a copy of it is stored. */
  byte[] key() throws IOException {
    byte[] key = string();
    keyBytes = 2L * key.length;
    reserveMore(0);
    return key;
  }

  /** A string that holds many elements, and takes room until the next such one. */
  byte[] blob() throws IOException {
    blobBytes = 0;
    byte[] blob = string();
    blobBytes = blob.length;
    return blob;
  }

  private byte[] compressed() throws IOException {
    int stored = length();
    int length = length();
    check(
        length > 0 && length <= (long) stored * Lzf.MAX_RATIO,
        "a compressed string has an impossible length");
    byte[] compressed = raw(stored);
    reserveMore((long) stored + length);
    byte[] string = new byte[length];
    check(Lzf.expand(compressed, string), "a compressed string is damaged");
    return string;
  }

  byte[] raw(int length) throws IOException {
    if (length > limit - position) {
      return rawInPieces(length);
    }
    reserveMore(length);
    position += length;
    return Arrays.copyOfRange(buffer, position - length, position);
  }

  private byte[] rawInPieces(int length) throws IOException {
    byte[] bytes = Bytes.EMPTY;
    for (int filled = 0; filled < length; ) {
      awaitByte();
      int piece = Math.min(length - filled, limit - position);
      if (piece > bytes.length - filled) {
        long inSight = (long) filled + piece + source.available();
        int capacity = (int) Math.min(length, Math.max(2L * filled, inSight));
        reserveMore((long) filled + capacity);
        bytes = Arrays.copyOf(bytes, capacity);
      }
      System.arraycopy(buffer, position, bytes, filled, piece);
      position += piece;
      filled += piece;
    }
    return bytes;
  }

  /** Passes over a string without holding it, and gives its length. */
  int skipString() throws IOException {
    if (peek() == Markers.STRING_LZF) {
      position++;
      int stored = length();
      int length = length();
      skip(stored);
      return length;
    }
    if (peek() >= Markers.STRING_INT_8) {
      return string().length;
    }
    int length = length();
    skip(length);
    return length;
  }

  void skipNumbers(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      number();
    }
  }

  void skip(int length) throws IOException {
    for (int left = length; left > 0; ) {
      awaitByte();
      int piece = Math.min(left, limit - position);
      position += piece;
      left -= piece;
    }
  }
}
