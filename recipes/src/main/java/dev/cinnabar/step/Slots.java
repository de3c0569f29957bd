package dev.cinnabar.step;

/** Cluster's 16,384 slots: which one a key falls in, and a short hash tag for each. */
public final class Slots {
  public static final int COUNT = 16_384;

  private static final int POLYNOMIAL = 0x1021;
  private static final char[] CRC16 = crcTable();

  /** For each slot, the least number whose base-36 digits fall in it. */
  private static final class Tags {
    static final int[] NUMBERS = search();

    private static int[] search() {
      int[] numbers = new int[COUNT];
      for (int number = 1, missing = COUNT; missing > 0; number++) {
        int slot = crcOfDigits(number) % COUNT;
        if (numbers[slot] == 0) {
          numbers[slot] = number;
          missing--;
        }
      }
      return numbers;
    }

    private static int crcOfDigits(int number) {
      return number == 0 ? 0 : next(crcOfDigits(number / 36), Character.forDigit(number % 36, 36));
    }
  }

  private Slots() {}

  /** The slot of a key: that of the text between its first braces, or else of all of it. */
  public static int of(byte[] key) {
    int open = indexOf(key, '{', 0);
    int close = indexOf(key, '}', open + 1);
    boolean tagged = close < key.length && close > open + 1;
    int crc = 0;
    for (int i = tagged ? open + 1 : 0, end = tagged ? close : key.length; i < end; i++) {
      crc = next(crc, key[i]);
    }
    return crc % COUNT;
  }

  /** Up to four letters and digits in braces, which put a key in this slot. */
  public static String tag(int slot) {
    return "{" + Integer.toString(Tags.NUMBERS[slot], 36) + "}";
  }

  private static int indexOf(byte[] key, char wanted, int from) {
    int i = from;
    while (i < key.length && key[i] != wanted) {
      i++;
    }
    return i;
  }

  private static int next(int crc, int octet) {
    return ((crc << 8) ^ CRC16[((crc >> 8) ^ octet) & 0xff]) & 0xffff;
  }

  private static char[] crcTable() {
    char[] table = new char[256];
    for (int octet = 0; octet < table.length; octet++) {
      int crc = octet << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc << 1) ^ ((crc & 0x8000) == 0 ? 0 : POLYNOMIAL);
      }
      table[octet] = (char) crc;
    }
    return table;
  }
}
