package dev.cinnabar.engine.script;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;

/** {@code EVAL}, {@code EVALSHA} and {@code SCRIPT}. */
final class EvalCommands {
  private static final String BAD_KEY_COUNT = "value is not an integer or out of range";

  private final ScriptCache cache;
  private final ScriptRunner runner;
  private final Watchdog watchdog;

  EvalCommands(ScriptCache cache, ScriptRunner runner, Watchdog watchdog) {
    this.cache = cache;
    this.runner = runner;
    this.watchdog = watchdog;
  }

  void install(Core core) {
    CommandTable.Family family = core.commands().family("scripting", "@scripting noscript");
    ScriptRunner.declare(family, "eval", this::eval);
    ScriptRunner.declare(family, "evalsha", this::evalSha);
    family.add("script|load", 3, "stale runs_long", this::load);
    family.add("script|exists", -3, "", this::exists);
    family.add("script|flush", -2, "", this::flush);
    family.add("script|kill", 2, "allow_busy", call -> watchdog.kill(call, Dialect.EVAL));
    family.add("script|debug", 3, "", EvalCommands::debug);
  }

  private void eval(Call call) {
    int keyCount = ScriptRunner.keyCount(call, BAD_KEY_COUNT);
    runner.run(call, cache.compileIfAbsent(call, call.arg(1)), keyCount);
  }

  private void evalSha(Call call) {
    if (call.arg(1).length != Sha1.HEX_LENGTH) {
      throw noScript();
    }
    int keyCount = ScriptRunner.keyCount(call, BAD_KEY_COUNT);
    Script script = cache.find(call.arg(1));
    if (script == null) {
      throw noScript();
    }
    runner.run(call, script, keyCount);
  }

  private static CommandException noScript() {
    return new CommandException("NOSCRIPT No matching script. Please use EVAL.");
  }

  private void load(Call call) {
    call.reply().bulk(cache.load(call.next()).name());
  }

  private void exists(Call call) {
    call.reply().array(call.remaining());
    for (byte[] sha : call.rest()) {
      call.reply().flag(cache.contains(sha));
    }
  }

  private void flush(Call call) {
    if (call.hasNext() && (call.remaining() > 1 || !(call.take("sync") || call.take("async")))) {
      throw Errors.error("SCRIPT FLUSH only support SYNC|ASYNC option");
    }
    cache.flush();
    call.reply().ok();
  }

  private static void debug(Call call) {
    if (call.take("yes") || call.take("sync")) {
      throw Errors.error("SCRIPT DEBUG is not supported: Cinnabar has no Lua debugger");
    }
    if (!call.take("no")) {
      throw Errors.error("Use SCRIPT DEBUG YES/SYNC/NO");
    }
    call.reply().ok();
  }
}
