package dev.cinnabar.engine.structure;

import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;

/**
 * A byte string behind its length, which takes one byte below 255 and five from there. It is the
 * form of a {@link PackedList}'s element, and of the key that starts a {@link HashTable}'s entry.
 */
public final class Prefixed {
  private static final byte LONG_FORM = (byte) 0xff;
  private static final int LONG_FORM_FROM = 0xff;
  private static final int LONG_PREFIX = 1 + Integer.BYTES;

  private Prefixed() {}

  /** The bytes that a string of this length takes with its prefix. */
  public static int size(int length) {
    return length + (length < LONG_FORM_FROM ? 1 : LONG_PREFIX);
  }

  /** A table entry: the key, then {@code payloadLength} bytes for the caller to fill. */
  public static byte[] entry(byte[] key, int offset, int length, int payloadLength) {
    byte[] entry = new byte[size(length) + payloadLength];
    write(entry, 0, key, offset, length);
    return entry;
  }

  /** Writes a string at a position, and returns the position after it. */
  public static int write(byte[] target, int at, byte[] source, int offset, int length) {
    int data = at + 1;
    if (length < LONG_FORM_FROM) {
      target[at] = (byte) length;
    } else {
      target[at] = LONG_FORM;
      Bytes.putInt(target, at + 1, length);
      data = at + LONG_PREFIX;
    }
    Bytes.move(source, offset, target, data, length);
    return data + length;
  }

  public static int length(byte[] array, int at) {
    return array[at] != LONG_FORM ? array[at] & 0xff : Bytes.getInt(array, at + 1);
  }

  /** Where the string's own bytes start. */
  public static int offset(byte[] array, int at) {
    return at + (array[at] != LONG_FORM ? 1 : LONG_PREFIX);
  }

  /** The position after the string. */
  public static int end(byte[] array, int at) {
    byte first = array[at];
    return first != LONG_FORM
        ? at + 1 + (first & 0xff)
        : at + LONG_PREFIX + Bytes.getInt(array, at + 1);
  }

  public static boolean matches(byte[] array, int at, byte[] other, int offset, int length) {
    return length(array, at) == length
        && Bytes.same(array, offset(array, at), other, offset, length);
  }

  public static byte[] copy(byte[] array, int at) {
    return Arrays.copyOfRange(array, offset(array, at), end(array, at));
  }
}
