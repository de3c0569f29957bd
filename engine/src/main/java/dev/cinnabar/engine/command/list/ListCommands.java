package dev.cinnabar.engine.command.list;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.list.End.LEFT;
import static dev.cinnabar.engine.structure.list.End.RIGHT;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListValue;

/** Commands that add to a list, read it, or change it in the middle. */
public final class ListCommands {
  private static final int NO_INDEX = -1;

  private ListCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("list", "@list");
    KeySpec insert = key(1, "RW insert");
    family.add("lpush", -3, "write denyoom fast", call -> push(call, LEFT), insert);
    family.add("rpush", -3, "write denyoom fast", call -> push(call, RIGHT), insert);
    family.add("lpushx", -3, "write denyoom fast", call -> pushIfExists(call, LEFT), insert);
    family.add("rpushx", -3, "write denyoom fast", call -> pushIfExists(call, RIGHT), insert);
    family.add("linsert", 5, "write denyoom", ListCommands::insert, insert);
    family.add("lset", 4, "write denyoom", ListCommands::set, key(1, "RW update"));
    family.add("lrem", 4, "write", ListCommands::remove, key(1, "RW delete"));
    family.add("ltrim", 4, "write", ListCommands::trim, key(1, "RW delete"));
    family.add("llen", 2, "readonly fast", ListCommands::length, key(1, "RO"));
    family.add("lindex", 3, "readonly", ListCommands::index, key(1, "RO access"));
    family.add("lrange", 4, "readonly", ListCommands::range, key(1, "RO access"));
    family.add("lpos", -3, "readonly", PositionSearch::run, key(1, "RO access"));
    PopCommands.install(family);
  }

  private static void push(Call call, End end) {
    pushRest(call, call.db().editOrCreate(call.next(), ListValue.TYPE), end);
  }

  private static void pushIfExists(Call call, End end) {
    ListValue list = call.db().edit(call.next(), ListValue.TYPE);
    if (list == null) {
      call.reply().integer(0);
    } else {
      pushRest(call, list, end);
    }
  }

  private static void pushRest(Call call, ListValue list, End end) {
    while (call.hasNext()) {
      list.push(end, call.next(), call.layout());
    }
    call.db().changed(call.arg(1), ListEvents.push(end));
    call.reply().integer(list.size());
  }

  private static void insert(Call call) {
    byte[] key = call.next();
    End side = nextEnd(call, "BEFORE", "AFTER");
    ListValue list = call.db().edit(key, ListValue.TYPE);
    if (list == null) {
      call.reply().integer(0);
    } else if (list.insert(side, call.next(), call.next(), call.layout())) {
      call.db().changed(key, ListEvents.INSERT);
      call.reply().integer(list.size());
    } else {
      call.reply().integer(-1);
    }
  }

  private static void set(Call call) {
    byte[] key = call.next();
    ListValue list = call.db().edit(key, ListValue.TYPE);
    if (list == null) {
      throw Errors.noSuchKey();
    }
    int index = nextIndex(call, list);
    if (index == NO_INDEX) {
      throw Errors.error("index out of range");
    }
    list.set(index, call.next(), call.layout());
    call.db().changed(key, ListEvents.SET);
    call.reply().ok();
  }

  private static void remove(Call call) {
    byte[] key = call.next();
    long count = call.nextLong(-Long.MAX_VALUE, Long.MAX_VALUE);
    long most = count == 0 ? Long.MAX_VALUE : Math.abs(count);
    ListValue list = call.db().edit(key, ListValue.TYPE);
    int removed =
        list == null ? 0 : list.remove(count < 0 ? RIGHT : LEFT, call.next(), most, call.layout());
    if (removed > 0) {
      call.db().changed(key, ListEvents.REMOVE);
    }
    call.reply().integer(removed);
  }

  private static void trim(Call call) {
    byte[] key = call.next();
    long start = call.nextLong();
    long stop = call.nextLong();
    ListValue list = call.db().edit(key, ListValue.TYPE);
    if (list != null) {
      IndexRange kept = IndexRange.of(start, stop, list.size());
      list.drop(RIGHT, list.size() - kept.end(), call.layout());
      list.drop(LEFT, kept.first(), call.layout());
      call.db().changed(key, ListEvents.TRIM);
    }
    call.reply().ok();
  }

  private static void length(Call call) {
    ListValue list = call.db().read(call.next(), ListValue.TYPE);
    call.reply().integer(list == null ? 0 : list.size());
  }

  private static void index(Call call) {
    ListValue list = call.db().read(call.next(), ListValue.TYPE);
    int index = list == null ? NO_INDEX : nextIndex(call, list);
    if (list == null || index == NO_INDEX) {
      call.reply().nil();
    } else {
      list.forEach(LEFT, index, 1, call.reply()::bulk);
    }
  }

  private static void range(Call call) {
    byte[] key = call.next();
    long start = call.nextLong();
    long stop = call.nextLong();
    ListValue list = call.db().read(key, ListValue.TYPE);
    IndexRange range = IndexRange.of(start, stop, list == null ? 0 : list.size());
    call.reply().array(range.count());
    if (list != null) {
      list.forEach(LEFT, range.first(), range.count(), call.reply()::bulk);
    }
  }

  private static int nextIndex(Call call, ListValue list) {
    long given = call.nextLong();
    long index = given < 0 ? given + list.size() : given;
    return index >= 0 && index < list.size() ? (int) index : NO_INDEX;
  }

  /** Reads the next argument, which must be one of the words for the two ends. */
  static End nextEnd(Call call, String left, String right) {
    if (call.take(left)) {
      return LEFT;
    }
    if (call.take(right)) {
      return RIGHT;
    }
    throw Errors.syntax();
  }
}
