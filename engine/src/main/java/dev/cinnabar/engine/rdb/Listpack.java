package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Longs;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Redis 7's compact list. Each element is a form, its data, and the size of those two. */
final class Listpack extends Blob {
  // The first byte of each form. One below them all is itself a number.
  static final int STRING_6 = 0x80;
  static final int INT_13 = 0xc0;
  static final int STRING_12 = 0xe0;
  static final int STRING_32 = 0xf0;
  static final int INT_16 = 0xf1;
  static final int INT_24 = 0xf2;
  static final int INT_32 = 0xf3;
  static final int INT_64 = 0xf4;

  private final long declared;
  private int count;
  private long number;

  Listpack(RdbInput in) throws IOException {
    super(in, "a listpack");
    check(unsigned(Integer.BYTES) == size(), "has the wrong size");
    declared = unsigned(Short.BYTES);
  }

  /** How many bytes, of seven bits each, hold an element's size. Redis leaves the top size out. */
  static int trailerWidth(int size) {
    int width = size < 1 << 7 ? 1 : 2;
    while (width > 1 && width < 5 && size >= (1 << (7 * width)) - 1) {
      width++;
    }
    return width;
  }

  static int trailerByte(int size, int width, int index) {
    return ((size >>> (7 * (width - 1 - index))) & 0x7f) | (index == 0 ? 0 : 0x80);
  }

  @Override
  public boolean hasNext() throws RdbException {
    boolean end = atEnd();
    check(!end || declared == count || declared == UNCOUNTED, "has the wrong count");
    return !end;
  }

  @Override
  public byte[] next() throws RdbException {
    byte[] string = advance();
    return string == null ? Longs.format(number) : string;
  }

  @Override
  public double nextScore() throws RdbException {
    byte[] string = advance();
    return string == null ? (double) number : Elements.parseScore(string);
  }

  long nextLong() throws RdbException {
    byte[] string = advance();
    check(string == null || Longs.isLong(string), "has text in place of a number");
    return string == null ? number : Longs.parse(string);
  }

  /** The next element if it is a string. Otherwise it is left in {@link #number}. */
  private byte @Nullable [] advance() throws RdbException {
    int start = position();
    byte[] string = decode(unsignedByte());
    int size = position() - start;
    int width = trailerWidth(size);
    for (int i = 0; i < width; i++) {
      check(unsignedByte() == trailerByte(size, width, i), "has an element of the wrong size");
    }
    count++;
    return string;
  }

  private byte @Nullable [] decode(int form) throws RdbException {
    if (form < STRING_6) {
      number = form;
    } else if (form < INT_13) {
      return take(form - STRING_6);
    } else if (form < STRING_12) {
      int unused = Long.SIZE - 13;
      number = ((long) form << Byte.SIZE | unsignedByte()) << unused >> unused;
    } else if (form < STRING_32) {
      return take((form - STRING_12) << Byte.SIZE | unsignedByte());
    } else if (form == STRING_32) {
      return take(unsigned(Integer.BYTES));
    } else {
      check(form <= INT_64, "lacks an element, or has one of an unknown form");
      number = signed(form == INT_64 ? Long.BYTES : form - INT_16 + Short.BYTES);
    }
    return null;
  }
}
