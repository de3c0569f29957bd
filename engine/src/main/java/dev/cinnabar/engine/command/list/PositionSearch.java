package dev.cinnabar.engine.command.list;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListCursor;
import dev.cinnabar.engine.structure.list.ListValue;
import java.util.Arrays;

/** One {@code LPOS}: its options, and the indexes that it has found. */
final class PositionSearch {
  private final Call call;
  private long rank = 1;
  private long wanted = 1;
  private boolean wantsArray;
  private long maxLength = Long.MAX_VALUE;
  private int[] found = new int[1];
  private int foundCount;

  private PositionSearch(Call call) {
    this.call = call;
  }

  static void run(Call call) {
    byte[] key = call.next();
    byte[] element = call.next();
    PositionSearch search = new PositionSearch(call);
    search.readOptions();
    ListValue list = call.db().read(key, ListValue.TYPE);
    if (list != null) {
      search.scan(list, element);
    }
    search.answer(call.reply());
  }

  private void readOptions() {
    while (call.hasNext()) {
      if (call.take("RANK", 1)) {
        rank = call.nextLong(-Long.MAX_VALUE, Long.MAX_VALUE);
        if (rank == 0) {
          throw Errors.error(
              "RANK can't be zero: use 1 to start from the first match, 2 from the second ... or"
                  + " use negative to start from the end of the list");
        }
      } else if (call.take("COUNT", 1)) {
        wanted = nextLimit("COUNT can't be negative");
        wantsArray = true;
      } else if (call.take("MAXLEN", 1)) {
        maxLength = nextLimit("MAXLEN can't be negative");
      } else {
        throw Errors.syntax();
      }
    }
  }

  private long nextLimit(String problem) {
    long limit = call.nextLong(0, Long.MAX_VALUE, problem);
    return limit == 0 ? Long.MAX_VALUE : limit;
  }

  private void scan(ListValue list, byte[] element) {
    ListCursor cursor = list.cursor(rank > 0 ? End.LEFT : End.RIGHT, 0);
    long matches = 0;
    for (int seen = 0; seen < maxLength && foundCount < wanted && cursor.next(); seen++) {
      if (cursor.matches(element) && ++matches >= Math.abs(rank)) {
        add(rank > 0 ? seen : list.size() - 1 - seen, list.size());
      }
    }
  }

  private void add(int index, int most) {
    if (foundCount == found.length) {
      int capacity = (int) Math.min(most, 2L * foundCount);
      call.reserve((long) capacity * Integer.BYTES);
      found = Arrays.copyOf(found, capacity);
    }
    found[foundCount++] = index;
  }

  private void answer(Reply reply) {
    if (wantsArray) {
      reply.array(foundCount);
    } else if (foundCount == 0) {
      reply.nil();
    }
    for (int i = 0; i < foundCount; i++) {
      reply.integer(found[i]);
    }
  }
}
