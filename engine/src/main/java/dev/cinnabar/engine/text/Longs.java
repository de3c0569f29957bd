package dev.cinnabar.engine.text;

/** Decimal integers in Redis's strict form: no plus sign, no spaces, no leading zero, no "-0". */
public final class Longs {
  /** The most bytes that a long takes. */
  public static final int MAX_LENGTH = 20;

  /** What {@link #parse} gives for other text. It is a long too: ask {@link #isLong} to be sure. */
  public static final long INVALID = Long.MIN_VALUE;

  /** The least number that takes more than eight digits. */
  public static final int EIGHT_DIGITS = 100_000_000;

  private static final byte[] MIN_VALUE_TEXT = Bytes.of(Long.toString(Long.MIN_VALUE));
  private static final int MAX_DIGITS = 19;

  private static final long[] POWERS_OF_TEN = new long[MAX_DIGITS];

  private static final long ZEROS = 0x3030303030303030L;

  static {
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
    return value >= 0 && value < EIGHT_DIGITS
        ? writeShort((int) value, target, offset)
        : writeLong(value, target, offset);
  }

  private static int writeShort(int value, byte[] target, int offset) {
    if (value < 10) {
      target[offset] = (byte) ('0' + value);
      return offset + 1;
    }
    long digits = eightDigits(value);
    int leadingZeros = Long.numberOfTrailingZeros(digits) / Byte.SIZE;
    long text = digits | ZEROS;
    long first = text >>> (leadingZeros * Byte.SIZE);
    int end = offset + Long.BYTES - leadingZeros;
    // Two writes that may overlap cover any length.
    if (value < 1000) {
      Bytes.putShort(target, offset, (short) first);
      target[end - 1] = (byte) (text >>> (Long.SIZE - Byte.SIZE));
    } else {
      Bytes.putInt(target, offset, (int) first);
      Bytes.putInt(target, end - Integer.BYTES, (int) (text >>> Integer.SIZE));
    }
    return end;
  }

  /**
   * The digits of a positive value below {@link #EIGHT_DIGITS} as a word, with zeros after them.
   */
  public static long asWord(int value) {
    long digits = eightDigits(value);
    return (digits | ZEROS) >>> (Long.numberOfTrailingZeros(digits) & -Byte.SIZE);
  }

  private static int writeLong(long value, byte[] target, int offset) {
    int at = offset;
    if (value < 0) {
      target[at++] = '-';
    }
    // Dividing first keeps Long.MIN_VALUE in range.
    long high = Math.abs(value / EIGHT_DIGITS);
    int low = Math.abs((int) (value % EIGHT_DIGITS));
    if (high == 0) {
      return writeShort(low, target, at);
    }
    at = write(high, target, at);
    Bytes.putLong(target, at, eightDigits(low) | ZEROS);
    return at + Long.BYTES;
  }

  /**
   * A digit in each byte, the first in the lowest. The number is halved into fours, twos and ones,
   * with all parts divided by one multiplication.
   */
  private static long eightDigits(int value) {
    long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000f000f000f000fL;
    return tens | (twos - 10 * tens) << 8;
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
