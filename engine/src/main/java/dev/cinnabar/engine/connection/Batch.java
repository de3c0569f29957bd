package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Lookahead;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.structure.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands that arrived together, looked up in the table before the lock is taken. */
final class Batch {
  private final byte[][][] requests;
  private final @Nullable Command[] commands;
  private int next;
  private int warmUntil;

  /** What the client is told, and hung up on for, once these commands have run. */
  final @Nullable String fault;

  final long bytes;

  Batch(CommandTable table, List<byte[][]> arrived, @Nullable String fault) {
    this.fault = fault;
    requests = new byte[arrived.size()][][];
    commands = new Command[requests.length];
    long size = 0;
    for (int i = 0; i < requests.length; i++) {
      requests[i] = arrived.get(i);
      commands[i] = repeatsName(i) ? commands[i - 1] : table.find(requests[i]);
      size += Sizes.of(requests[i]);
    }
    bytes = size;
  }

  /** The parser gives a run of one command the same array as its name. */
  private boolean repeatsName(int i) {
    Command before = i == 0 ? null : commands[i - 1];
    return before != null
        && before.parent() == null
        && before.subcommands().isEmpty()
        && requests[i][0] == requests[i - 1][0];
  }

  boolean hasNext() {
    return next < requests.length;
  }

  @Nullable Command nextCommand() {
    return commands[next];
  }

  /** Shows a lookahead as many as it takes of the commands that none has seen. */
  void showTo(Lookahead ahead, Database db) {
    warmUntil = ahead.addAll(db, commands, requests, warmUntil);
  }

  /** Moves on. The keys of the commands ahead are brought into the cache a window at a time. */
  byte[][] take(Database db) {
    if (next == warmUntil) {
      warmUntil = Lookahead.warm(db, commands, requests, next);
    }
    return requests[next++];
  }
}
