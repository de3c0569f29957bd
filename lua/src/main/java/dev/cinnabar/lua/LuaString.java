package dev.cinnabar.lua;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes. Strings may be shared between states. */
public final class LuaString extends Allocation implements Comparable<LuaString> {
  /** The longest array that a JVM makes. */
  static final int MAX_LENGTH = Integer.MAX_VALUE - 16;

  /** What a string takes besides its bytes. */
  public static final int OVERHEAD = 44;

  public static final LuaString EMPTY = permanent("");

  private static final LuaString[] SINGLE_BYTES = new LuaString[256];

  static {
    Arrays.setAll(SINGLE_BYTES, code -> permanent(Character.toString(code)));
  }

  @SuppressWarnings("FieldCanBeFinal") // For the reason that Activation gives.
  private byte[] bytes;

  private int hash;

  private LuaString(byte[] bytes) {
    this.bytes = bytes;
  }

  /** A string of this very array, which nobody may change afterwards. */
  public static LuaString wrap(byte[] bytes) {
    return new LuaString(bytes);
  }

  /** A string of one byte per char (ISO 8859-1). */
  public static LuaString of(String text) {
    return new LuaString(text.getBytes(ISO_8859_1));
  }

  /** A string of a copy of these bytes. */
  public static LuaString copyOf(byte[] source, int from, int to) {
    return to - from == 1
        ? SINGLE_BYTES[source[from] & 0xff]
        : new LuaString(Arrays.copyOfRange(source, from, to));
  }

  /** A string for a static constant: it counts against no script's memory. */
  public static LuaString permanent(String text) {
    LuaString constant = of(text);
    constant.mark = PERMANENT;
    constant.hash = constant.computeHash();
    return constant;
  }

  /** The string's own array, which nobody may change. */
  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return bytes.length;
  }

  @Override
  public int compareTo(LuaString other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof LuaString that && Arrays.equals(bytes, that.bytes));
  }

  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known = computeHash();
      hash = known;
    }
    return known;
  }

  /** The function decides the order of a table's keys, so it has to give Lua's values. */
  private int computeHash() {
    int mixed = bytes.length;
    for (int i = bytes.length - 1; i >= 0; i--) {
      mixed ^= (mixed << 5) + (mixed >>> 2) + (bytes[i] & 0xff);
    }
    return mixed;
  }

  /** The bytes, one per char (ISO 8859-1). */
  @Override
  public String toString() {
    return new String(bytes, ISO_8859_1);
  }

  /** The text up to its first NUL, which is all of it that a function of C would see. */
  public String asInC() {
    int end = 0;
    while (end < bytes.length && bytes[end] != 0) {
      end++;
    }
    return new String(bytes, 0, end, ISO_8859_1);
  }

  @Override
  long survey(Census census) {
    return (long) OVERHEAD + bytes.length;
  }
}
