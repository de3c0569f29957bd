package dev.cinnabar.junit;

import dev.cinnabar.engine.command.sort.SortCommands;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.dispatch.Transaction;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.script.ScriptFlag;
import dev.cinnabar.engine.script.Scripting;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.step.Slots;
import java.util.Set;

/** Holds each command, transaction and script to one slot, as far as Redis 7.4 does. */
final class SlotRules {
  private static final int NONE = -1;
  private static final int SEVERAL = -2;

  private int transactionSlot = NONE;
  private int scriptSlot = NONE;

  /** Redis lets a script without a shebang reach any slot of its node. */
  private boolean scriptIsConfined;

  void install(Core core, Command exec) {
    core.dispatcher().setGuard(Guard.Stage.CLUSTER, this::check);
    core.service(Scripting.class).admitWith(this::admitScript);
    core.service(SortCommands.class).checkPatternsWith(SlotRules::checkPattern);
    exec.wrapHandler(standalone -> call -> exec(call, standalone));
  }

  private void check(Call call) {
    int slot = slotOf(call.command(), call.args());
    if (call.origin() == Call.Origin.SCRIPT) {
      checkInScript(call, slot);
    } else if (slot == SEVERAL) {
      throw crossSlot();
    }
  }

  private void checkInScript(Call call, int slot) {
    if (slot == SEVERAL) {
      throw Errors.error(
          "Command '%s' in script attempted to access keys that don't hash to the same slot"
              .formatted(call.command().name()));
    }
    if (scriptIsConfined) {
      if (join(scriptSlot, slot) == SEVERAL) {
        throw Errors.error("Script attempted to access keys that do not hash to the same slot");
      }
      scriptSlot = join(scriptSlot, slot);
    }
  }

  private void admitScript(Call call, boolean declaresFlags, Set<ScriptFlag> flags) {
    if (flags.contains(ScriptFlag.NO_CLUSTER)) {
      throw Errors.error("Can not run script on cluster, 'no-cluster' flag is set.");
    }
    scriptIsConfined = declaresFlags && !flags.contains(ScriptFlag.ALLOW_CROSS_SLOT_KEYS);
    scriptSlot =
        call.origin() == Call.Origin.TRANSACTION
            ? transactionSlot
            : slotOf(call.command(), call.args());
  }

  /** This is no guard's refusal, which would reach the client as {@code EXECABORT}. */
  private void exec(Call call, Handler standalone) {
    Transaction transaction = call.client().transaction();
    if (transaction != null) {
      transactionSlot =
          transaction.commands().stream()
              .mapToInt(queued -> slotOf(queued.command(), queued.args()))
              .reduce(NONE, SlotRules::join);
      if (transactionSlot == SEVERAL) {
        Transaction.discard(call.client());
        throw crossSlot();
      }
    }
    standalone.run(call);
  }

  private static void checkPattern(Call call, String option, byte[] pattern) {
    if (slotOfPattern(pattern) != Slots.of(call.arg(1))) {
      throw Errors.error(
          option
              + " option of SORT denied in Cluster mode when keys formed by the pattern may be in"
              + " different slots.");
    }
  }

  /** Only a whole hash tag before the first wildcard gives two different endings the same slot. */
  private static int slotOfPattern(byte[] pattern) {
    String fixed = Bytes.text(pattern).split("[*?\\[\\\\]", 2)[0];
    return fixed.length() == pattern.length
        ? Slots.of(pattern)
        : join(Slots.of(Bytes.of(fixed + "a")), Slots.of(Bytes.of(fixed + "b")));
  }

  private static int slotOf(Command command, byte[][] args) {
    return Matches.keysOf(command, args).mapToInt(Slots::of).reduce(NONE, SlotRules::join);
  }

  private static int join(int one, int other) {
    if (one == NONE || one == other) {
      return other;
    }
    return other == NONE ? one : SEVERAL;
  }

  private static CommandException crossSlot() {
    return new CommandException("CROSSSLOT Keys in request don't hash to the same slot");
  }
}
