package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Longs;
import java.io.IOException;

/** Ascending integers of one width. */
final class Intset extends Blob {
  private final int width;
  private boolean started;
  private long previous;

  Intset(RdbInput in) throws IOException {
    super(in, "an intset");
    width = (int) unsigned(Integer.BYTES);
    check(width == 2 || width == 4 || width == 8, "has an unknown width");
    long count = unsigned(Integer.BYTES);
    check(count * width == size() - position(), "has the wrong count");
  }

  @Override
  public boolean hasNext() {
    return position() < size();
  }

  @Override
  public byte[] next() throws RdbException {
    long member = signed(width);
    check(!started || previous < member, "is out of order");
    started = true;
    previous = member;
    return Longs.format(member);
  }
}
