package dev.cinnabar.lua;

import java.util.Arrays;

/** A string that a host function is building, at the script's expense. */
public final class Buffer {
  private static final int FREE_BYTES = 64;

  private final Call call;
  private byte[] bytes = new byte[FREE_BYTES];
  private int length;

  public Buffer(Call call) {
    this.call = call;
  }

  public int length() {
    return length;
  }

  /** Adds the low eight bits. */
  public void add(int oneByte) {
    reserve(1);
    bytes[length++] = (byte) oneByte;
  }

  public void add(byte[] source) {
    add(source, 0, source.length);
  }

  public void add(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
  }

  /** Adds one byte per char. */
  public void add(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[length++] = (byte) text.charAt(i);
    }
  }

  /** Adds a byte this many times, or not at all if the count is negative. */
  public void repeat(int oneByte, int count) {
    if (count > 0) {
      reserve(count);
      Arrays.fill(bytes, length, length + count, (byte) oneByte);
      length += count;
    }
  }

  public LuaString finish() {
    return call.newString(bytes, 0, length);
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      grow(more);
    }
  }

  private void grow(int more) {
    long capacity = Math.max((long) length + more, bytes.length * 3L / 2 + FREE_BYTES);
    if (capacity > LuaString.MAX_LENGTH) {
      throw call.outOfMemory();
    }
    call.charge(capacity - bytes.length);
    bytes = Arrays.copyOf(bytes, (int) capacity);
  }
}
