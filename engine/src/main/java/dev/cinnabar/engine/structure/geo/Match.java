package dev.cinnabar.engine.structure.geo;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.text.ByteSink;

/** A member that lies in an {@link Area}. It is good until its set changes. */
public final class Match {
  private final byte[] array;
  private final int start;
  private final double score;
  private final double meters;

  Match(MemberCursor cursor, double meters) {
    array = cursor.array();
    start = cursor.start();
    score = cursor.score();
    this.meters = meters;
  }

  public void lendMember(ByteSink sink) {
    sink.accept(array, Prefixed.offset(array, start), memberLength());
  }

  public int memberLength() {
    return Prefixed.length(array, start);
  }

  public double score() {
    return score;
  }

  /** The distance from the area's center. */
  public double meters() {
    return meters;
  }
}
