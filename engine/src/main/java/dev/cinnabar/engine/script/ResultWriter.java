package dev.cinnabar.engine.script;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a script returned as its command's reply. Tables that share parts or contain
 * themselves can describe a reply far larger than they are, so depth and size are both bounded, and
 * the script can still be killed meanwhile.
 */
final class ResultWriter {
  private static final int MAX_DEPTH = 1000;
  private static final int BYTES_PER_VALUE = 16;
  private static final int REVIEW_EVERY_BYTES = 256 * 1024;
  private static final int FORMAT_LENGTH = 3;

  private final Run run;
  private final Reply reply;
  private final Watchdog watchdog;
  private long bytes;
  private long nextReview = REVIEW_EVERY_BYTES;
  private long limit = -1;

  ResultWriter(Run run, Watchdog watchdog) {
    this.run = run;
    this.watchdog = watchdog;
    reply = run.call.reply();
  }

  void write(@Nullable Object result) {
    write(result, 0);
  }

  private void write(@Nullable Object value, int depth) {
    account(BYTES_PER_VALUE);
    if (value instanceof Double number) {
      reply.integer(number.longValue());
    } else if (value instanceof LuaString text) {
      account(text.length());
      reply.bulk(text.bytes());
    } else if (value instanceof LuaTable table) {
      table(table, depth + 1);
    } else if (value instanceof Boolean truth && run.resp3) {
      reply.bool(truth);
    } else if (value instanceof Boolean truth && truth) {
      reply.integer(1);
    } else {
      reply.nil();
    }
  }

  private void table(LuaTable table, int depth) {
    if (depth > MAX_DEPTH) {
      error("ERR reached lua stack limit", false);
    } else if (table.get(ReplyTables.ERR) instanceof LuaString text) {
      error(ReplyTables.withoutLineEnd(line(text)), ReplyTables.isCounted(table));
    } else if (table.get(ReplyTables.OK) instanceof LuaString text) {
      reply.status(ReplyTables.oneLine(line(text)));
    } else if (table.get(ReplyTables.DOUBLE) instanceof Double number) {
      reply.real(number);
    } else if (table.get(ReplyTables.BIG_NUMBER) instanceof LuaString digits) {
      account(digits.length());
      reply.bigNumber(Bytes.of(ReplyTables.oneLine(digits.toString())));
    } else if (table.get(ReplyTables.VERBATIM) instanceof LuaTable parts
        && parts.get(ReplyTables.FORMAT) instanceof LuaString format
        && parts.get(ReplyTables.STRING) instanceof LuaString text) {
      account(text.length());
      String padded = ReplyTables.oneLine(line(format)) + " ".repeat(FORMAT_LENGTH);
      reply.verbatim(padded.substring(0, FORMAT_LENGTH), text.bytes());
    } else if (table.get(ReplyTables.MAP) instanceof LuaTable entries) {
      map(entries, depth);
    } else if (table.get(ReplyTables.SET) instanceof LuaTable members) {
      set(members, depth);
    } else {
      list(table, depth);
    }
  }

  private String line(LuaString text) {
    account(text.length());
    return text.asInC();
  }

  /** Writes an error, and counts it unless that was done when a command gave it. */
  void error(String text, boolean counted) {
    run.call.command().statistics().countFailed();
    if (counted) {
      reply.error(ReplyTables.oneLine(text));
    } else {
      run.call.core().dispatcher().replyError(reply, ReplyTables.oneLine(text));
    }
  }

  private void list(LuaTable table, int depth) {
    int count = 0;
    while (table.get(count + 1) != null) {
      count++;
    }
    reply.array(count);
    for (int i = 1; i <= count; i++) {
      write(table.get(i), depth);
    }
  }

  private void map(LuaTable entries, int depth) {
    reply.map(count(entries));
    for (int at = entries.next(0); at != 0; at = entries.next(at)) {
      write(entries.key(at), depth);
      write(entries.value(at), depth);
    }
  }

  private void set(LuaTable members, int depth) {
    reply.set(count(members));
    for (int at = members.next(0); at != 0; at = members.next(at)) {
      write(members.key(at), depth);
    }
  }

  private int count(LuaTable table) {
    // An emptied table still takes this long to walk.
    account(table.capacity());
    int count = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      count++;
    }
    return count;
  }

  private void account(long more) {
    bytes += more;
    if (bytes > nextReview) {
      nextReview = bytes + REVIEW_EVERY_BYTES;
      watchdog.poll();
      if (limit < 0) {
        limit = watchdog.memoryLimit();
      }
      if (bytes > limit) {
        throw Errors.heapTooSmall(bytes);
      }
    }
  }
}
