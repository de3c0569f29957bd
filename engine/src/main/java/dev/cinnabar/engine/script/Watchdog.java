package dev.cinnabar.engine.script;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.lua.Limits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches the time and memory of the Lua code that is running.
 *
 * <p>A script holds the engine's lock throughout. Once it has outlasted the threshold, a guard
 * refuses other clients' commands, and the script itself answers the clients that wait: so they get
 * {@code -BUSY}, and can kill it. Inside a coroutine that happens on the coroutine's thread. The
 * thread that owns the lock is parked meanwhile, and each hand-over orders their memory.
 */
final class Watchdog implements Limits {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final long DEFAULT_THRESHOLD_MILLIS = 5000;
  private static final long LOAD_NANOS = MILLISECONDS.toNanos(500);

  private final Core core;
  private final Setting<Long> threshold;
  private @Nullable Run running;
  private boolean loadIsTimed;
  private long loadDeadline;
  private boolean leftHalfDone;
  private long memoryReviews;

  Watchdog(Core core) {
    this.core = core;
    threshold =
        core.config()
            .declare(
                "busy-reply-threshold",
                Format.integer(0, Long.MAX_VALUE),
                DEFAULT_THRESHOLD_MILLIS,
                "lua-time-limit");
  }

  @Nullable Run running() {
    return running;
  }

  boolean leftHalfDone() {
    return leftHalfDone;
  }

  void begin(Run run) {
    running = run;
  }

  void end(Run run) {
    running = null;
    // No client may see or build on half of a script.
    if (run.busy && !leftHalfDone) {
      core.dispatcher().setGuard(Guard.Stage.BUSY_SCRIPT, null);
    }
  }

  /** A library's top level is about to run. Its time counts from the first poll. */
  void beginLoad() {
    loadIsTimed = false;
  }

  /** {@code SCRIPT KILL} or {@code FUNCTION KILL}. */
  void kill(Call call, Dialect dialect) {
    if (running == null) {
      throw new CommandException("NOTBUSY No scripts in execution right now.");
    }
    if (running.wrote) {
      throw new CommandException(
          "UNKILLABLE Sorry the script already executed write commands against the dataset. You"
              + " can either wait the script termination or kill the server in a hard way using"
              + " the SHUTDOWN NOSAVE command.");
    }
    if (running.dialect() != dialect) {
      throw running.dialect().busy();
    }
    running.killed = true;
    call.reply().ok();
  }

  @Override
  public void poll() {
    if (running == null) {
      pollLoad();
    } else {
      poll(running);
    }
  }

  private void poll(Run run) {
    if (!run.busy && hasRunTooLong(run)) {
      LOG.warn(
          "The script {} is still running after {} ms", run.script.name(), run.elapsedMillis());
      run.busy = true;
      core.dispatcher().setGuard(Guard.Stage.BUSY_SCRIPT, call -> refuse(call, run));
    }
    if (run.busy) {
      core.lock().serveDeferred();
    }
    if (run.killed) {
      throw Errors.error("Script killed by user with SCRIPT KILL... script: " + run.script.name());
    }
    // A script that has written gets the time until it is busy to finish.
    if (core.isStopping() && (run.busy || !run.wrote)) {
      leftHalfDone |= run.wrote;
      throw closing();
    }
  }

  private boolean hasRunTooLong(Run run) {
    long elapsed = run.elapsedMillis();
    long limit = threshold.get();
    return (limit > 0 && elapsed >= limit)
        || (elapsed >= DEFAULT_THRESHOLD_MILLIS && core.isStopping());
  }

  private static void refuse(Call call, Run run) {
    boolean allowed = call.origin() == Call.Origin.SCRIPT || call.command().is(Flag.ALLOW_BUSY);
    if (!allowed || isShutdownThatSaves(call)) {
      throw run.dialect().busy();
    }
  }

  private static boolean isShutdownThatSaves(Call call) {
    return call.command().name().equals("shutdown")
        && Arrays.stream(call.args()).noneMatch(word -> Bytes.isWord(word, "nosave"));
  }

  private void pollLoad() {
    long now = System.nanoTime();
    if (!loadIsTimed) {
      loadIsTimed = true;
      loadDeadline = now + LOAD_NANOS;
    }
    // A library in a file has loaded in time before, and a slow start must not lose it.
    if (now - loadDeadline > 0 && !core.keyspace().isLoading()) {
      throw Errors.error("Error registering functions: ERR FUNCTION LOAD timeout");
    }
    if (core.isStopping()) {
      throw closing();
    }
  }

  private static CommandException closing() {
    return Errors.error("Script ended because the engine is closing");
  }

  /** Half of what is left, as a script may overshoot and other engines share the budget. */
  @Override
  public long memoryLimit() {
    memoryReviews++;
    core.publishMemory();
    return Math.max(0, core.budget().ceiling() - core.budget().used()) / 2;
  }

  /** How often scripts have asked for more memory than they get unasked. */
  long memoryReviews() {
    return memoryReviews;
  }
}
