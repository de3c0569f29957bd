package dev.cinnabar.engine.command.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.keyspace.Database;
import java.util.List;

/** Commands for whole databases. */
final class DatabaseCommands {
  private DatabaseCommands() {}

  static void declare(CommandTable.Family family) {
    family.add("dbsize", 1, "readonly fast", call -> call.reply().integer(call.db().size()));
    family.add("flushdb", -1, "write @dangerous", call -> flush(call, List.of(call.db())));
    family.add(
        "flushall", -1, "write @dangerous", call -> flush(call, call.keyspace().databases()));
    family.add("swapdb", 3, "write fast @dangerous", DatabaseCommands::swap);
  }

  /** Both modes take constant time, since the collector frees the keys. */
  private static void flush(Call call, List<Database> databases) {
    if (!call.take("ASYNC")) {
      call.take("SYNC");
    }
    call.expectEnd();
    call.keyspace().flush(databases);
    call.reply().ok();
  }

  private static void swap(Call call) {
    // Both must be numbers before either is out of range.
    call.nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE, "invalid first DB index");
    call.nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE, "invalid second DB index");
    call.seek(1);
    call.keyspace().swap(call.nextDatabase(), call.nextDatabase());
    call.reply().ok();
  }
}
