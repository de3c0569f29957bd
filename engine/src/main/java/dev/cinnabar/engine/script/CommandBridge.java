package dev.cinnabar.engine.script;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import java.util.function.Predicate;

/** Runs the commands that a script calls, as the script's client and without passing RESP. */
final class CommandBridge {
  private static final int BYTES_PER_ARGUMENT = 32;
  private static final int RESERVE_EVERY_BYTES = 32 * 1024;
  private static final String NO_PERMISSION = "NOPERM ";

  private final Core core;
  private final Watchdog watchdog;
  private Predicate<Call> isPermitted = call -> true;
  private long unreservedBytes;

  CommandBridge(Core core, Watchdog watchdog) {
    this.core = core;
    this.watchdog = watchdog;
  }

  void checkPermissionsWith(Predicate<Call> isPermitted) {
    this.isPermitted = isPermitted;
  }

  void setResp3(boolean resp3) {
    running().resp3 = resp3;
  }

  boolean isPermitted(byte[][] args) {
    Command command = core.commands().find(args);
    if (command == null) {
      throw ReplyTables.raise("Invalid command passed to redis.acl_check_cmd()");
    }
    return isPermitted.test(callOf(running(), command, args));
  }

  /** Runs a command. Gives the writer that holds its reply or its error. */
  LuaWriter execute(byte[][] args) {
    Run run = running();
    LuaWriter writer = run.writer;
    writer.begin(run.resp3);
    try {
      core.dispatcher().execute(admit(run, args));
    } catch (CommandException refusal) {
      core.dispatcher().replyError(writer, refusal.getMessage());
    }
    return writer;
  }

  private Call admit(Run run, byte[][] args) {
    Command command = core.commands().find(args);
    if (command == null) {
      throw Errors.error("Unknown Redis command called from script");
    }
    Call call = callOf(run, command, args);
    if (command.accepts(args.length)) {
      checkAllowed(run, command);
    }
    if (run.wrote || run.script.declaresFlags()) {
      call.exemptFromMaxMemory();
    }
    check(call);
    if (run.declaredKeys != null) {
      run.declaredKeys.check(call);
    }
    if (command.is(Flag.DENYOOM)) {
      reserve(call);
    }
    run.wrote |= command.is(Flag.WRITE);
    return call;
  }

  private static void checkAllowed(Run run, Command command) {
    if (command.is(Flag.NOSCRIPT)) {
      command.statistics().countRejected();
      throw Errors.error("This Redis command is not allowed from script");
    }
    if (run.readOnly && (command.is(Flag.WRITE) || command.is(Flag.MAY_REPLICATE))) {
      command.statistics().countRejected();
      throw Errors.error("Write commands are not allowed from read-only scripts.");
    }
  }

  /** The dispatcher's checks, in the words that Redis has for scripts. */
  private void check(Call call) {
    try {
      core.dispatcher().check(call);
    } catch (CommandException refusal) {
      String text = refusal.getMessage();
      if (!call.command().accepts(call.count())) {
        throw Errors.error("Wrong number of args calling Redis command from script");
      } else if (text.startsWith(NO_PERMISSION)) {
        throw Errors.error("ACL failure in script: " + text.substring(NO_PERMISSION.length()));
      }
      throw refusal;
    }
  }

  /** A script may write past {@code maxmemory}, but not until the heap is full. */
  private void reserve(Call call) {
    for (byte[] argument : call.args()) {
      unreservedBytes += BYTES_PER_ARGUMENT + (long) argument.length;
    }
    if (unreservedBytes >= RESERVE_EVERY_BYTES) {
      long bytes = unreservedBytes;
      // After a refusal the next write asks again, so that catching the error gains nothing.
      unreservedBytes = RESERVE_EVERY_BYTES;
      call.reserve(bytes);
      unreservedBytes = 0;
    }
  }

  private Call callOf(Run run, Command command, byte[][] args) {
    return new Call(run.call.client(), command, args, run.writer, Call.Origin.SCRIPT);
  }

  private Run running() {
    return requireNonNull(watchdog.running());
  }
}
