package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.zset.MemberCursor;

/** The replies that several sorted-set commands share. */
final class Replies {
  private Replies() {}

  /** NaN stands for no score. */
  static void scoreOrNil(Reply reply, double score) {
    if (Double.isNaN(score)) {
      reply.nil();
    } else {
      reply.real(score);
    }
  }

  /** The {@code count} members that the cursor has before it. */
  static void members(Reply reply, MemberCursor cursor, int count, boolean withScores) {
    if (withScores) {
      reply.pairs(count);
    } else {
      reply.array(count);
    }
    elements(reply, cursor, withScores, withScores && reply.isResp3());
  }

  /** The members without a header. If nested, each is in an array with its score. */
  static void elements(Reply reply, MemberCursor cursor, boolean withScores, boolean nested) {
    cursor.forEach(
        (array, offset, length, score) -> {
          if (nested) {
            reply.array(2);
          }
          reply.bulk(array, offset, length);
          if (withScores) {
            reply.real(score);
          }
        });
  }
}
