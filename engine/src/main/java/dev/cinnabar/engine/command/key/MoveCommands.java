package dev.cinnabar.engine.command.key;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.Value;
import java.util.Arrays;

/** Commands that put a key's value and deadline under another name or into another database. */
final class MoveCommands {
  private static final Event RENAME_FROM = Event.Group.GENERIC.event("rename_from");
  private static final Event RENAME_TO = Event.Group.GENERIC.event("rename_to");
  private static final Event MOVE_FROM = Event.Group.GENERIC.event("move_from");
  private static final Event MOVE_TO = Event.Group.GENERIC.event("move_to");
  private static final Event COPY_TO = Event.Group.GENERIC.event("copy_to");

  private MoveCommands() {}

  static void declare(CommandTable.Family family) {
    KeySpec renamed = key(1, "RW access delete");
    KeySpec replaced = key(2, "OW update");
    family.add("rename", 3, "write", MoveCommands::rename, renamed, replaced);
    family.add(
        "renamenx", 3, "write fast", MoveCommands::renameIfFree, renamed, key(2, "OW insert"));
    family.add("move", 3, "write fast", MoveCommands::move, key(1, "RW access update"));
    family.add("copy", -3, "write denyoom", MoveCommands::copy, key(1, "RO access"), replaced);
  }

  private static void rename(Call call) {
    renameKey(call, true);
    call.reply().ok();
  }

  private static void renameIfFree(Call call) {
    call.reply().flag(renameKey(call, false));
  }

  private static boolean renameKey(Call call, boolean replace) {
    Database db = call.db();
    byte[] from = call.next();
    byte[] to = call.next();
    if (!db.contains(from)) {
      throw Errors.noSuchKey();
    }
    if (Arrays.equals(from, to) || (!replace && db.contains(to))) {
      return false;
    }
    transfer(call, from, db, to);
    db.announce(from, RENAME_FROM);
    db.announce(to, RENAME_TO);
    return true;
  }

  private static void move(Call call) {
    byte[] key = call.next();
    Database target = call.nextDatabase();
    if (target.equals(call.db())) {
      throw sameObjects();
    }
    boolean possible = call.db().contains(key) && !target.contains(key);
    if (possible) {
      transfer(call, key, target, key);
      call.db().announce(key, MOVE_FROM);
      target.announce(key, MOVE_TO);
    }
    call.reply().flag(possible);
  }

  /** The value keeps its record of use, so that eviction does not take a busy key for a new one. */
  private static void transfer(Call call, byte[] from, Database target, byte[] to) {
    Database source = call.db();
    long deadline = source.deadline(from);
    int stamp = call.keyspace().accessClock().touched(source.stamp(from), call.now());
    // Taking comes first, as it is refused if a snapshot needs a copy that does not fit.
    Value value = requireNonNull(source.take(from));
    target.delete(to, null);
    target.store(to, value, deadline, null);
    target.setStamp(to, stamp);
  }

  private static void copy(Call call) {
    byte[] from = call.next();
    byte[] to = call.next();
    Database target = call.db();
    boolean replace = false;
    while (call.hasNext()) {
      if (call.take("REPLACE")) {
        replace = true;
      } else if (call.take("DB", 1)) {
        target = call.nextDatabase();
      } else {
        throw Errors.syntax();
      }
    }
    if (target.equals(call.db()) && Arrays.equals(from, to)) {
      throw sameObjects();
    }
    Value value = call.db().read(from);
    if (value == null || (!replace && target.contains(to))) {
      call.reply().flag(false);
      return;
    }
    call.reserve(value.memory());
    Value copy = value.copy();
    target.delete(to, null);
    target.store(to, copy, call.db().deadline(from), COPY_TO);
    call.reply().flag(true);
  }

  private static CommandException sameObjects() {
    return Errors.error("source and destination objects are the same");
  }
}
