package dev.cinnabar.engine.script;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Flag;
import org.jspecify.annotations.Nullable;

/** One run of a script: who asked for it, what it may do, and what it has done so far. */
final class Run {
  final Call call;
  final Script script;
  final boolean readOnly;

  /** Null if the script may touch any key. */
  final @Nullable DeclaredKeys declaredKeys;

  /** Takes the replies of its commands. */
  final LuaWriter writer;

  private final long startNanos;

  /** It has called a write command, so it can no longer be stopped without harm. */
  boolean wrote;

  boolean resp3;
  boolean killed;

  /** It has outlasted {@code busy-reply-threshold}. */
  boolean busy;

  Run(Call call, Script script, int keyCount) {
    declaredKeys = call.client().declaredKeysOnly ? new DeclaredKeys(call, keyCount) : null;
    this.call = call;
    this.script = script;
    writer = new LuaWriter(call.core().budget());
    startNanos = call.core().stopwatch().last();
    readOnly = call.command().is(Flag.READONLY) || script.is(ScriptFlag.NO_WRITES);
  }

  Dialect dialect() {
    return script.sandbox().dialect();
  }

  /** In real time: a test's clock may stand still, and its script must be killable all the same. */
  long elapsedMillis() {
    return NANOSECONDS.toMillis(call.core().stopwatch().read() - startNanos);
  }
}
