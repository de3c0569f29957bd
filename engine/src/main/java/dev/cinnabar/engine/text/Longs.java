package dev.cinnabar.engine.text;

/** Decimal integers in Redis's strict form: no plus sign, no spaces, no leading zero, no "-0". */
public final class Longs {
  /** The most bytes that a long takes. */
  public static final int MAX_LENGTH = 20;

  /** What {@link #parse} gives for other text. It is a long too: ask {@link #isLong} to be sure. */
  public static final long INVALID = Long.MIN_VALUE;

  private static final byte[] MIN_VALUE_TEXT = Bytes.of(Long.toString(Long.MIN_VALUE));
  private static final int MAX_DIGITS = 19;

  private static final long[] POWERS_OF_TEN = new long[MAX_DIGITS];

  /** From "00" to "99". */
  private static final short[] DIGIT_PAIRS = new short[100];

  static {
    for (int i = 0; i < DIGIT_PAIRS.length; i++) {
      DIGIT_PAIRS[i] = (short) (('0' + i / 10) | ('0' + i % 10) << Byte.SIZE);
    }
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < MAX_DIGITS; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  private Longs() {}

  public static long parse(byte[] text) {
    return parse(text, 0, text.length);
  }

  public static long parse(byte[] text, int offset, int length) {
    if (length == 0) {
      return INVALID;
    }
    boolean negative = text[offset] == '-';
    int first = negative ? offset + 1 : offset;
    int end = offset + length;
    if (first == end || end - first > MAX_DIGITS || (text[first] == '0' && length > 1)) {
      return INVALID;
    }
    long value = 0;
    for (int i = first; i < end; i++) {
      int digit = text[i] - '0';
      if (digit < 0 || digit > 9) {
        return INVALID;
      }
      value = value * 10 + digit;
    }
    // Nineteen digits stay below 2^64, so an overflow shows as a negative value.
    if (value < 0) {
      return INVALID;
    }
    return negative ? -value : value;
  }

  public static boolean isLong(byte[] text) {
    return isLong(text, 0, text.length);
  }

  public static boolean isLong(byte[] text, int offset, int length) {
    return parse(text, offset, length) != INVALID
        || (length == MAX_LENGTH && Bytes.same(text, offset, MIN_VALUE_TEXT, 0, length));
  }

  public static byte[] format(long value) {
    byte[] text = new byte[length(value)];
    write(value, text, 0);
    return text;
  }

  /** Writes the value at an offset, and returns the offset after it. */
  public static int write(long value, byte[] target, int offset) {
    if (value < 0 || value >= 100) {
      return writeAny(value, target, offset);
    }
    int at = offset;
    if (value >= 10) {
      target[at++] = (byte) ('0' + (int) value / 10);
    }
    target[at] = (byte) ('0' + (int) value % 10);
    return at + 1;
  }

  private static int writeAny(long value, byte[] target, int offset) {
    int end = offset + length(value);
    int at = end;
    // Only negative numbers reach as far as Long.MIN_VALUE.
    long rest = value < 0 ? value : -value;
    for (; rest <= -10; rest /= 100) {
      at -= 2;
      Bytes.putShort(target, at, DIGIT_PAIRS[(int) -(rest % 100)]);
    }
    if (rest != 0) {
      target[--at] = (byte) ('0' - rest);
    }
    if (value < 0) {
      target[offset] = '-';
    }
    return end;
  }

  /** How many bytes the value takes. */
  public static int length(long value) {
    if (value == Long.MIN_VALUE) {
      return MAX_LENGTH;
    }
    long magnitude = Math.abs(value) | 1;
    // 1233 / 4096 is just under the decimal digits that a bit makes.
    int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
    return atLeast + (magnitude >= POWERS_OF_TEN[atLeast] ? 1 : 0) + (value < 0 ? 1 : 0);
  }
}
