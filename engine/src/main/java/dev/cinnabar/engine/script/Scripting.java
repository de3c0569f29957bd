package dev.cinnabar.engine.script;

import dev.cinnabar.engine.command.client.Pause;
import dev.cinnabar.engine.command.server.Figures;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.lua.LuaState;
import java.util.Set;
import java.util.function.Predicate;

/** Lua scripts and functions, and what other features need to know of them. */
public final class Scripting {
  /** Sees a script before it runs, and may refuse it by throwing the error. */
  @FunctionalInterface
  public interface Admission {
    void admit(Call call, boolean declaresFlags, Set<ScriptFlag> flags);
  }

  private final Watchdog watchdog;
  private final ScriptRunner runner;
  private final CommandBridge bridge;
  private final ScriptCache cache;
  private final FunctionLibraries libraries;

  private Scripting(Core core) {
    watchdog = new Watchdog(core);
    runner = new ScriptRunner(watchdog);
    bridge = new CommandBridge(core, watchdog);
    cache = new ScriptCache(core, () -> new Sandbox(Dialect.EVAL, watchdog, bridge));
    libraries = new FunctionLibraries(core, watchdog, bridge);
  }

  /** Also provides a {@code Scripting} and the {@link FunctionLibraries} as services. */
  public static void install(Core core) {
    LuaState.prepare();
    Scripting scripting = new Scripting(core);
    ScriptRunner runner = scripting.runner;
    new EvalCommands(scripting.cache, runner, scripting.watchdog).install(core);
    new FunctionCommands(scripting.libraries, runner, scripting.watchdog).install(core);
    core.info().add(Info.Section.MEMORY, scripting::describeMemory);
    core.info()
        .add(
            Info.Section.STATS, fields -> fields.put("evicted_scripts", scripting.cache.evicted()));
    core.info().onReset(scripting.cache::resetStatistics);
    core.service(Pause.class).exempt(scripting::declaresNoWrites);
    core.onStop(scripting.cache::flush);
    core.onStop(scripting.libraries::flush);
    core.provide(scripting);
    core.provide(scripting.libraries);
  }

  /** Has {@code redis.acl_check_cmd} ask whether a call's client may make it. */
  public void checkPermissionsWith(Predicate<Call> isPermitted) {
    bridge.checkPermissionsWith(isPermitted);
  }

  public void admitWith(Admission admission) {
    runner.admission = admission;
  }

  /** As {@code SCRIPT FLUSH}. */
  public void forgetScripts() {
    cache.flush();
  }

  /**
   * Whether closing the engine ended a script that had written. The data in memory and the
   * journal's last unit then hold half of that script, and must not be saved.
   */
  public boolean leftHalfDone() {
    return watchdog.leftHalfDone();
  }

  /** Whether a script is under way. Other clients' commands are checked even then. */
  public boolean isRunning() {
    return watchdog.running() != null;
  }

  private boolean declaresNoWrites(Command command, byte[][] args) {
    if (command.name().equals("eval")) {
      return Shebang.declaresNoWrites(args[1]);
    }
    Script script =
        switch (command.name()) {
          case "evalsha" -> cache.find(args[1]);
          case "fcall" -> libraries.find(args[1]);
          default -> null;
        };
    return script != null && script.is(ScriptFlag.NO_WRITES);
  }

  private void describeMemory(Info.Fields fields) {
    long evalState = cache.stateBytes();
    long functionState = libraries.stateBytes();
    Figures.putBytes(fields, "used_memory_lua", evalState);
    fields.put("used_memory_vm_eval", evalState);
    fields.put("used_memory_scripts_eval", cache.codeBytes());
    fields.put("number_of_cached_scripts", cache.size());
    fields.put("number_of_functions", libraries.functionCount());
    fields.put("number_of_libraries", libraries.all().size());
    fields.put("used_memory_vm_functions", functionState);
    Figures.putBytes(fields, "used_memory_vm_total", evalState + functionState);
    fields.put("used_memory_functions", libraries.memory().codeBytes());
    Figures.putBytes(
        fields, "used_memory_scripts", cache.codeBytes() + libraries.memory().codeBytes());
  }
}
