package dev.cinnabar.engine.rdb;

import java.io.IOException;

/** The compact hash of Redis before 2.6. A value may have unused bytes after it. */
final class Zipmap extends Blob {
  /** As a length, four more bytes follow. As the count of pairs, there are too many to count. */
  private static final int LARGE = 0xfe;

  private final int declaredPairs;
  private int count;

  Zipmap(RdbInput in) throws IOException {
    super(in, "a zipmap");
    declaredPairs = unsignedByte();
  }

  @Override
  public boolean hasNext() throws RdbException {
    boolean end = atEnd();
    check(!end || 2 * declaredPairs == count || declaredPairs == LARGE, "has the wrong count");
    return !end;
  }

  @Override
  public byte[] next() throws RdbException {
    check(!atEnd(), "lacks a value");
    int first = unsignedByte();
    long length = first == LARGE ? unsigned(Integer.BYTES) : first;
    int unused = count++ % 2 == 0 ? 0 : unsignedByte();
    byte[] element = take(length);
    pass(unused);
    return element;
  }
}
