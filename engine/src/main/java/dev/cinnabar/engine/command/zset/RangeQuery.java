package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import org.jspecify.annotations.Nullable;

/** The arguments {@code start stop [option...]} of {@code ZRANGE} and its relatives. */
final class RangeQuery {
  private static final long NO_LIMIT = -1;

  private final Range range;
  private Range.@Nullable By by;
  private boolean reverse;
  private boolean withScores;
  private long offset;
  private long limit = NO_LIMIT;

  /**
   * Reads the remaining arguments.
   *
   * @param fixedBy what the command's name says, or null if options give that and the direction
   */
  RangeQuery(Arguments args, Range.@Nullable By fixedBy, boolean fixedReverse, boolean storing) {
    by = fixedBy;
    reverse = fixedReverse;
    byte[] start = args.next();
    byte[] stop = args.next();
    while (args.hasNext()) {
      readOption(args, fixedBy == null, storing);
    }
    Range.By ends = by == null ? Range.By.RANK : by;
    if (ends == Range.By.RANK && limit != NO_LIMIT) {
      throw Errors.error(
          "syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX");
    }
    if (ends == Range.By.LEX && withScores) {
      throw Errors.error("syntax error, WITHSCORES not supported in combination with BYLEX");
    }
    offset = ends == Range.By.RANK ? 0 : offset;
    range = Range.parse(ends, start, stop, reverse);
  }

  private void readOption(Arguments args, boolean mayReverse, boolean storing) {
    if (!storing && args.take("WITHSCORES")) {
      withScores = true;
    } else if (args.take("LIMIT", 2)) {
      offset = args.nextLong();
      limit = args.nextLong();
    } else if (mayReverse && !reverse && args.take("REV")) {
      reverse = true;
    } else if (by == null && args.take("BYSCORE")) {
      by = Range.By.SCORE;
    } else if (by == null && args.take("BYLEX")) {
      by = Range.By.LEX;
    } else {
      throw Errors.syntax();
    }
  }

  /** The ranks in range that the limit leaves. */
  IndexRange select(SortedSetValue set) {
    IndexRange all = range.in(set);
    int skipped = (int) (offset < 0 ? all.count() : Math.min(offset, all.count()));
    int count = (int) Math.min(all.count() - skipped, limit < 0 ? Long.MAX_VALUE : limit);
    return new IndexRange(reverse ? all.end() - skipped - count : all.first() + skipped, count);
  }

  void answer(Reply reply, SortedSetValue set) {
    IndexRange ranks = select(set);
    MemberCursor cursor = set.cursor(ranks.first(), ranks.count(), reverse);
    Replies.members(reply, cursor, ranks.count(), withScores);
  }
}
