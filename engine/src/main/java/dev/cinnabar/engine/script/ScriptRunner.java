package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;

/** Takes a script from its command's arguments to its command's reply. */
final class ScriptRunner {
  static final int KEY_COUNT_AT = 2;
  static final int FIRST_KEY = KEY_COUNT_AT + 1;

  private final Watchdog watchdog;
  Scripting.Admission admission = (call, declaresFlags, flags) -> {};

  ScriptRunner(Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  /** Reads how many of the arguments are keys. */
  static int keyCount(Call call, String ifNotANumber) {
    call.seek(KEY_COUNT_AT);
    long count = call.nextLong(Long.MIN_VALUE, Long.MAX_VALUE, ifNotANumber);
    if (count > call.remaining()) {
      throw Errors.error("Number of keys can't be greater than number of args");
    }
    if (count < 0) {
      throw Errors.error("Number of keys can't be negative");
    }
    return (int) count;
  }

  /** Declares a command that runs scripts, and its {@code _RO} form. */
  static void declare(CommandTable.Family family, String name, Handler handler) {
    String traits = " stale skip_monitor no_mandatory_keys runs_long runs_commands";
    family.add(
        name,
        -3,
        "may_replicate" + traits,
        handler,
        KeySpec.counted(KEY_COUNT_AT, "RW access update"));
    family.add(
        name + "_ro", -3, "readonly" + traits, handler, KeySpec.counted(KEY_COUNT_AT, "RO access"));
  }

  void run(Call call, Script script, int keyCount) {
    admission.admit(call, script.declaresFlags(), script.flags());
    admit(call, script);
    LuaTable keys = listOf(call, FIRST_KEY, keyCount);
    LuaTable arguments = listOf(call, FIRST_KEY + keyCount, call.count() - FIRST_KEY - keyCount);
    Database selected = call.db();
    Run run = new Run(call, script, keyCount);
    ResultWriter writer = new ResultWriter(run, watchdog);
    watchdog.begin(run);
    try {
      writer.write(script.sandbox().run(script.body(), keys, arguments));
    } catch (LuaError error) {
      fail(script, error, writer);
    } finally {
      if (call.client().db() != selected) {
        call.client().select(selected);
      }
      watchdog.end(run);
    }
  }

  /** A script that declares that it may write is refused whole, rather than at its first write. */
  private static void admit(Call call, Script script) {
    if (script.declaresFlags() && !script.is(ScriptFlag.NO_WRITES)) {
      if (call.command().is(Flag.READONLY)) {
        throw Errors.error("Can not execute a script with write flag using *_ro command.");
      }
      if (!script.is(ScriptFlag.ALLOW_OOM)) {
        call.core().requireRoomToWrite();
      }
    }
  }

  private static LuaTable listOf(Call call, int first, int count) {
    Object[] strings = new Object[count];
    for (int i = 0; i < count; i++) {
      strings[i] = LuaString.wrap(call.arg(first + i));
    }
    return LuaTable.listOf(strings);
  }

  private static void fail(Script script, LuaError error, ResultWriter writer) {
    String text = ReplyTables.describe(error.value());
    if (error.chunkName() != null) {
      text += " script: " + script.name() + ", on " + error.chunkName() + ":" + error.line() + ".";
    }
    if (error.value() instanceof LuaTable table && ReplyTables.isCounted(table)) {
      writer.error(text, true);
    } else {
      throw new CommandException(ReplyTables.oneLine(text));
    }
  }
}
