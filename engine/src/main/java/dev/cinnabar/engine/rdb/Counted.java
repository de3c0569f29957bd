package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Kind;
import java.io.IOException;

/** Elements that follow their count one by one. A pair counts once. */
final class Counted implements Elements {
  /** In place of a text score's length: NaN, then the two infinities. */
  static final int FIRST_SPECIAL_SCORE = 253;

  private final RdbInput in;
  private final boolean textScores;
  private long left;

  Counted(Encoding encoding, RdbInput in) throws IOException {
    this.in = in;
    textScores = encoding == Encoding.ZSET_TEXT_SCORES;
    long count = in.count();
    in.check(count <= Integer.MAX_VALUE, "a collection has too many elements");
    left = encoding.kind == Kind.HASH ? 2 * count : count;
  }

  @Override
  public boolean hasNext() {
    return left > 0;
  }

  @Override
  public byte[] next() throws IOException {
    left--;
    return in.string();
  }

  @Override
  public double nextScore() throws IOException {
    if (!textScores) {
      return Double.longBitsToDouble(in.littleEndian(Double.BYTES));
    }
    int length = in.unsignedByte();
    return switch (length) {
      case FIRST_SPECIAL_SCORE -> Double.NaN;
      case FIRST_SPECIAL_SCORE + 1 -> Double.POSITIVE_INFINITY;
      case FIRST_SPECIAL_SCORE + 2 -> Double.NEGATIVE_INFINITY;
      default -> Elements.parseScore(in.raw(length));
    };
  }
}
