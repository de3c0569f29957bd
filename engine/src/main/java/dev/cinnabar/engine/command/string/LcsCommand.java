package dev.cinnabar.engine.command.string;

import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.string.CommonSubsequence;
import dev.cinnabar.engine.structure.string.CommonSubsequence.Match;
import dev.cinnabar.engine.structure.string.StringValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code LCS}: what two strings have in common. */
final class LcsCommand {
  private final Call call;
  private boolean wantsLength;
  private boolean wantsIndexes;
  private boolean withMatchLength;
  private long minMatchLength;

  private LcsCommand(Call call) {
    this.call = call;
  }

  static void declare(CommandTable.Family family) {
    family.add(
        "lcs", -3, "readonly", call -> new LcsCommand(call).run(), keys(1, 1, 1, "RO access"));
  }

  private void run() {
    Value firstValue = call.db().read(call.next());
    Value secondValue = call.db().read(call.next());
    StringValue first = asString(firstValue);
    StringValue second = asString(secondValue);
    readOptions();
    reserve(first.length(), second.length());
    CommonSubsequence common = new CommonSubsequence(first, second);
    if (wantsIndexes) {
      replyWithIndexes(common);
    } else if (wantsLength) {
      call.reply().integer(common.length());
    } else {
      call.reply().bulk(common.toBytes());
    }
  }

  private static StringValue asString(@Nullable Value value) {
    if (value instanceof StringValue string) {
      return string;
    }
    if (value != null) {
      throw Errors.error("The specified keys must contain string values");
    }
    return StringValue.TYPE.create();
  }

  private void readOptions() {
    while (call.hasNext()) {
      if (call.take("LEN")) {
        wantsLength = true;
      } else if (call.take("IDX")) {
        wantsIndexes = true;
      } else if (call.take("WITHMATCHLEN")) {
        withMatchLength = true;
      } else if (call.take("MINMATCHLEN", 1)) {
        minMatchLength = call.nextLong();
      } else {
        throw Errors.syntax();
      }
    }
    if (wantsLength && wantsIndexes) {
      throw Errors.error("If you want both the length and indexes, please just use IDX.");
    }
  }

  /** Redis's limit is on a table of four bytes a cell. Ours is smaller, but it bounds time too. */
  private void reserve(int firstLength, int secondLength) {
    if ((firstLength + 1L) * (secondLength + 1L) > Growth.limit(call) / Integer.BYTES) {
      throw Errors.error(
          "Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len");
    }
    call.reserve(CommonSubsequence.memory(firstLength, secondLength));
  }

  private void replyWithIndexes(CommonSubsequence common) {
    List<Match> matches =
        common.matches().stream().filter(match -> match.length() >= minMatchLength).toList();
    Reply reply = call.reply();
    reply.map(2);
    reply.bulk("matches");
    reply.array(matches.size());
    for (Match match : matches) {
      reply.array(withMatchLength ? 3 : 2);
      replyWithRange(match.inFirst(), match.length());
      replyWithRange(match.inSecond(), match.length());
      if (withMatchLength) {
        reply.integer(match.length());
      }
    }
    reply.bulk("len");
    reply.integer(common.length());
  }

  private void replyWithRange(long start, int length) {
    call.reply().array(2);
    call.reply().integer(start);
    call.reply().integer(start + length - 1);
  }
}
