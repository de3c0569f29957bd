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
    while (cursor.next()) {
      if (withScores) {
        reply.pair();
        memberAndScore(reply, cursor);
      } else {
        reply.bulk(cursor.array(), cursor.offset(), cursor.length());
      }
    }
  }

  static void memberAndScore(Reply reply, MemberCursor cursor) {
    reply.bulk(cursor.array(), cursor.offset(), cursor.length());
    reply.real(cursor.score());
  }
}
