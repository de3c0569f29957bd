package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Doubles;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Two ends that select a run of a sorted set. However they are given, they come down to ranks, and
 * reading, counting, storing and removing all work on those.
 */
@FunctionalInterface
interface Range {
  /** What the ends are given in. */
  enum By {
    RANK,
    SCORE,
    LEX
  }

  /** The ranks that this selects, counted from the lowest whatever the direction. */
  IndexRange in(SortedSetValue set);

  /** In reverse, ranks count from the highest member, and other ends come highest first. */
  static Range parse(By by, byte[] start, byte[] stop, boolean reverse) {
    byte[] low = reverse ? stop : start;
    byte[] high = reverse ? start : stop;
    return switch (by) {
      case RANK -> ranks(Arguments.toLong(start), Arguments.toLong(stop), reverse);
      case SCORE -> between(scoreEnd(low, false), scoreEnd(high, true));
      case LEX -> between(lexEnd(low, false), lexEnd(high, true));
    };
  }

  private static Range ranks(long start, long stop, boolean reverse) {
    return set -> {
      IndexRange range = IndexRange.of(start, stop, set.size());
      return reverse ? new IndexRange(set.size() - range.end(), range.count()) : range;
    };
  }

  /** Each end says how many members lie below it. */
  private static Range between(
      ToIntFunction<SortedSetValue> low, ToIntFunction<SortedSetValue> high) {
    return set -> {
      int first = low.applyAsInt(set);
      return new IndexRange(first, Math.max(0, high.applyAsInt(set) - first));
    };
  }

  private static ToIntFunction<SortedSetValue> scoreEnd(byte[] text, boolean upper) {
    boolean open = text.length > 0 && text[0] == '(';
    double score = Doubles.parseLoosely(text, open ? 1 : 0);
    if (Double.isNaN(score)) {
      throw Errors.error("min or max is not a float");
    }
    return set -> set.countBelow(score, upper != open);
  }

  private static ToIntFunction<SortedSetValue> lexEnd(byte[] text, boolean upper) {
    int mark = text.length == 0 ? 0 : text[0];
    if (mark == '(' || mark == '[') {
      byte[] member = Arrays.copyOfRange(text, 1, text.length);
      return set -> set.countBelow(member, upper != (mark == '('));
    }
    if ((mark == '-' || mark == '+') && (text.length == 1 || text[1] == 0)) {
      return set -> mark == '-' ? 0 : set.size();
    }
    throw Errors.error("min or max not valid string range item");
  }
}
