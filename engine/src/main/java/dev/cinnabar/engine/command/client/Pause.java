package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Transaction;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.time.EngineClock;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * {@code CLIENT PAUSE}: holds back all commands, or those that may write, and the expiry of keys
 * that nobody reads. A second pause can only lengthen or widen the first.
 */
public final class Pause {
  private final Core core;
  private BiPredicate<Command, byte[][]> onlyReads = (command, args) -> false;
  private EngineClock.@Nullable Alarm alarm;
  private long deadline;
  private boolean everything;

  private Pause(Core core) {
    this.core = core;
  }

  static void install(Core core, CommandTable.Family family) {
    Pause pause = new Pause(core);
    family.add("client|pause", -3, "admin", pause::pause);
    family.add("client|unpause", 2, "admin", pause::unpause);
    core.provide(pause);
  }

  /** Lets the calls that match, such as those of read-only scripts, pass a pause of writes. */
  public void exempt(BiPredicate<Command, byte[][]> onlyReads) {
    this.onlyReads = onlyReads;
  }

  public boolean isActive() {
    return alarm != null;
  }

  private void pause(Call call) {
    if (call.remaining() > 2) {
      throw call.subcommandSyntax();
    }
    call.seek(3);
    boolean writesOnly = call.take("WRITE");
    if (call.hasNext() && !call.take("ALL")) {
      throw Errors.error("CLIENT PAUSE mode must be WRITE or ALL");
    }
    call.seek(2);
    long until = call.nextTimeoutMillis();
    if (until != Call.FOREVER) {
      extend(until);
    }
    everything |= alarm != null && !writesOnly;
    call.reply().ok();
  }

  private void extend(long until) {
    if (alarm == null) {
      core.expirer().suspend();
      core.dispatcher().pause(this::holdsBack);
    } else {
      alarm.cancel();
    }
    deadline = Math.max(deadline, until);
    alarm = core.schedule(deadline, this::end);
  }

  private void unpause(Call call) {
    end();
    call.reply().ok();
  }

  private void end() {
    if (alarm != null) {
      alarm.cancel();
      alarm = null;
      deadline = 0;
      everything = false;
      core.expirer().resume();
      core.dispatcher().pause(null);
    }
  }

  private boolean holdsBack(Call call) {
    Transaction transaction = call.client().transaction();
    if (!everything && transaction != null && call.command().name().equals("exec")) {
      return transaction.commands().stream()
          .anyMatch(each -> mayWrite(each.command(), each.args()));
    }
    return everything || mayWrite(call.command(), call.args());
  }

  private boolean mayWrite(Command command, byte[][] args) {
    return (command.is(Flag.WRITE) || command.is(Flag.MAY_REPLICATE))
        && !onlyReads.test(command, args);
  }
}
