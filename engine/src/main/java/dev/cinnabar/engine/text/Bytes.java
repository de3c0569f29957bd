package dev.cinnabar.engine.text;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Byte arrays as words and as little-endian numbers. Text inside the engine has one char per byte,
 * so a name that is not UTF-8 comes back in a reply as it was sent.
 */
public final class Bytes {
  public static final byte[] EMPTY = {};

  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private Bytes() {}

  public static byte[] of(String text) {
    return text.getBytes(ISO_8859_1);
  }

  public static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  /** The text of at most the first {@code limit} bytes. */
  public static String text(byte[] bytes, int limit) {
    return new String(bytes, 0, Math.min(bytes.length, limit), ISO_8859_1);
  }

  /** Whether the bytes spell an ASCII word, in either letter case. */
  public static boolean isWord(byte[] bytes, String word) {
    if (bytes.length != word.length()) {
      return false;
    }
    for (int i = 0; i < bytes.length; i++) {
      if (lowerCase(bytes[i]) != lowerCase(word.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  public static int lowerCase(int character) {
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
  }

  /** Compares two ranges of one length. On short ranges it beats {@code Arrays.equals}. */
  public static boolean same(byte[] a, int aOffset, byte[] b, int bOffset, int length) {
    if (length < Integer.BYTES) {
      for (int i = 0; i < length; i++) {
        if (a[aOffset + i] != b[bOffset + i]) {
          return false;
        }
      }
      return true;
    }
    if (length < Long.BYTES) {
      int last = length - Integer.BYTES;
      return getInt(a, aOffset) == getInt(b, bOffset)
          && getInt(a, aOffset + last) == getInt(b, bOffset + last);
    }
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      if (getLong(a, aOffset + i) != getLong(b, bOffset + i)) {
        return false;
      }
    }
    return getLong(a, aOffset + last) == getLong(b, bOffset + last);
  }

  /** Copies between ranges that may overlap. On short ranges it beats {@code arraycopy}. */
  public static void move(byte[] source, int from, byte[] target, int to, int length) {
    if (length > 2 * Long.BYTES || length < Integer.BYTES) {
      System.arraycopy(source, from, target, to, length);
    } else if (length >= Long.BYTES) {
      long last = getLong(source, from + length - Long.BYTES);
      putLong(target, to, getLong(source, from));
      putLong(target, to + length - Long.BYTES, last);
    } else {
      int last = getInt(source, from + length - Integer.BYTES);
      putInt(target, to, getInt(source, from));
      putInt(target, to + length - Integer.BYTES, last);
    }
  }

  public static byte[] copy(byte[] source, int from, int length) {
    if (length > 2 * Long.BYTES) {
      return Arrays.copyOfRange(source, from, from + length);
    }
    byte[] copy = new byte[length];
    move(source, from, copy, 0, length);
    return copy;
  }

  public static void putShort(byte[] bytes, int offset, short value) {
    SHORT.set(bytes, offset, value);
  }

  public static int getInt(byte[] bytes, int offset) {
    return (int) INT.get(bytes, offset);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    INT.set(bytes, offset, value);
  }

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONG.set(bytes, offset, value);
  }
}
