package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;

/** Commands that read a stream by id. */
final class RangeCommands {
  private RangeCommands() {}

  static void length(Call call) {
    StreamValue stream = call.db().read(call.next(), StreamValue.TYPE);
    call.reply().integer(stream == null ? 0 : stream.length());
  }

  static void range(Call call) {
    replyRange(call, Ids.parseStart(call.arg(2)), Ids.parseEnd(call.arg(3)), false);
  }

  static void reverseRange(Call call) {
    replyRange(call, Ids.parseStart(call.arg(3)), Ids.parseEnd(call.arg(2)), true);
  }

  private static void replyRange(Call call, StreamId min, StreamId max, boolean reverse) {
    long limit = StreamValue.UNLIMITED;
    call.seek(4);
    while (call.take("COUNT", 1)) {
      limit = call.nextLong();
    }
    call.expectEnd();
    StreamValue stream = call.db().read(call.arg(1), StreamValue.TYPE);
    if (stream == null) {
      call.reply().array(0);
    } else if (limit <= 0) {
      call.reply().nilArray();
    } else {
      new EntryWriter(call.reply())
          .entries(reverse ? stream.reverseRange(min, max, limit) : stream.range(min, max, limit));
    }
  }
}
