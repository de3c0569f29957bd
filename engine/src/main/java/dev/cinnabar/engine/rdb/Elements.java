package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.text.Doubles;
import java.io.IOException;

/** The strings of one collection in turn, however they are stored. */
interface Elements {
  /** Whether there is another. It checks the collection's end when it finds that. */
  boolean hasNext() throws IOException;

  /** The next string, or an {@link RdbException} if there is none. */
  byte[] next() throws IOException;

  /** The next element as a score, or NaN if it is none. */
  default double nextScore() throws IOException {
    return parseScore(next());
  }

  static double parseScore(byte[] text) {
    double score = Doubles.parse(text);
    return Double.isNaN(score) && text.length > 0 ? Doubles.parseLoosely(text, 0) : score;
  }

  /** Starts on the collection, or on the quicklist's node, that comes next. */
  static Elements open(Encoding encoding, RdbInput in) throws IOException {
    return switch (encoding.packing) {
      case NONE -> new Counted(encoding, in);
      case ZIPMAP -> new Zipmap(in);
      case ZIPLIST -> new Ziplist(in);
      case INTSET -> new Intset(in);
      case LISTPACK -> new Listpack(in);
    };
  }
}
