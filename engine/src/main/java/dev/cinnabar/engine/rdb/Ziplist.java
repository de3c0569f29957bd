package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Longs;
import java.io.IOException;

/** Redis 6's compact list. Each element is the size of the one before, a form, and its data. */
final class Ziplist extends Blob {
  private static final int LONG_SIZE = 0xfe;
  private static final int STRING_14 = 0x40;
  private static final int STRING_32 = 0x80;
  private static final int INT_16 = 0xc0;
  private static final int INT_32 = 0xd0;
  private static final int INT_64 = 0xe0;
  private static final int INT_24 = 0xf0;
  private static final int INT_8 = 0xfe;

  /** The forms from here to {@link #INT_8} stand for 0 to 12. */
  private static final int ZERO = 0xf1;

  private final long declaredLast;
  private final long declaredCount;
  private int last;
  private int count;

  Ziplist(RdbInput in) throws IOException {
    super(in, "a ziplist");
    check(unsigned(Integer.BYTES) == size(), "has the wrong size");
    declaredLast = unsigned(Integer.BYTES);
    declaredCount = unsigned(Short.BYTES);
    last = position();
  }

  @Override
  public boolean hasNext() throws RdbException {
    boolean end = atEnd();
    check(!end || declaredCount == count || declaredCount == UNCOUNTED, "has the wrong count");
    check(!end || declaredLast == last, "misplaces its last element");
    return !end;
  }

  @Override
  public byte[] next() throws RdbException {
    check(hasNext(), "lacks an element");
    int start = position();
    int first = unsignedByte();
    long sizeBefore = first == LONG_SIZE ? unsigned(Integer.BYTES) : first;
    check(sizeBefore == start - last, "has an element of the wrong size");
    last = start;
    count++;
    return decode(unsignedByte());
  }

  private byte[] decode(int form) throws RdbException {
    if (form < STRING_14) {
      return take(form);
    }
    if (form < STRING_32) {
      return take((form - STRING_14) << Byte.SIZE | unsignedByte());
    }
    if (form == STRING_32) {
      return take(Integer.toUnsignedLong(Integer.reverseBytes((int) unsigned(Integer.BYTES))));
    }
    return Longs.format(integer(form));
  }

  private long integer(int form) throws RdbException {
    return switch (form) {
      case INT_8 -> signed(1);
      case INT_16 -> signed(2);
      case INT_24 -> signed(3);
      case INT_32 -> signed(4);
      case INT_64 -> signed(8);
      default -> {
        check(form >= ZERO && form < INT_8, "has an element of an unknown form");
        yield form - ZERO;
      }
    };
  }
}
