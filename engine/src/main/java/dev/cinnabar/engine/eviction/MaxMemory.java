package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.command.server.Figures;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.Transaction;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.script.Scripting;
import java.util.Set;

/**
 * The limit on data, and what gives way at it. Before each command of a client, keys are evicted if
 * they must be. If the data still does not fit, commands that may add to it are refused. That
 * verdict stands for the whole of a transaction or script, which only the heap's budget can stop.
 */
public final class MaxMemory {
  /** Redis lets these pass {@code maxmemory}, although they can add to the data without end. */
  private static final Set<String> GROWING =
      Set.of("rename", "renamenx", "smove", "xreadgroup", "xclaim", "xautoclaim");

  private final Core core;
  private final HeapBudget budget;
  private final Scripting scripting;
  private final DataLimit limit;
  private final Evictor evictor;
  private final CountLimit counts;

  /** The verdict from before the client's command that is running. */
  private boolean full;

  private MaxMemory(Core core) {
    this.core = core;
    budget = core.budget();
    scripting = core.service(Scripting.class);
    limit = new DataLimit(core);
    evictor = new Evictor(core, limit);
    counts = new CountLimit(core.keyspace());
  }

  public static void install(Core core) {
    MaxMemory maxMemory = new MaxMemory(core);
    core.dispatcher().setGuard(Guard.Stage.MEMORY, maxMemory::check);
    core.dispatcher().beforeEachCommand(maxMemory::makeRoom);
    core.provide(maxMemory.counts);
    core.onRequireRoom(maxMemory::requireRoom);
    core.info().add(Info.Section.MEMORY, maxMemory::describe);
    core.info()
        .add(
            Info.Section.STATS,
            fields -> fields.put("evicted_keys", maxMemory.evictor.evictedKeys));
    core.info().onReset(() -> maxMemory.evictor.evictedKeys = 0);
    ClientEviction.install(core, maxMemory.limit.setting);
  }

  /** Evictions are a unit of their own, and clients hear of them before the command's reply. */
  private void makeRoom() {
    full = limit.excess() > 0;
    if (full) {
      full = !evictor.makeRoom();
      core.dispatcher().endUnit();
    }
  }

  private void check(Call call) {
    Call.Origin origin = call.origin();
    // A client's command that arrives during a long script is about to get -BUSY.
    if (origin == Call.Origin.REPLAY || (origin == Call.Origin.CLIENT && scripting.isRunning())) {
      return;
    }
    if (origin == Call.Origin.CLIENT) {
      Transaction transaction = call.client().transaction();
      if (transaction != null) {
        admitToTransaction(call, transaction);
      }
    }
    Command command = call.command();
    counts.check(call);
    if (command.is(Flag.DENYOOM)) {
      if (full && origin != Call.Origin.TRANSACTION && !call.isExemptFromMaxMemory()) {
        throw Errors.overMaxMemory();
      }
      requireBudget();
    } else if (command.is(Flag.WRITE) && budget.isSpent() && GROWING.contains(command.name())) {
      requireBudget();
    }
  }

  private void admitToTransaction(Call call, Transaction transaction) {
    Command command = call.command();
    boolean executes = command.is(Flag.NOT_QUEUED) && command.is(Flag.RUNS_COMMANDS);
    if (executes && transaction.has(Flag.DENYOOM)) {
      requireRoom();
    }
    if (executes || !command.is(Flag.NOT_QUEUED)) {
      // While it runs, the heap holds both its commands and what they store.
      call.reserve(transaction.bytes());
    }
  }

  private void requireRoom() {
    if (full) {
      throw Errors.overMaxMemory();
    }
    requireBudget();
  }

  private void requireBudget() {
    if (budget.isSpent() && !core.keyspace().isLoading()) {
      throw new CommandException(
          "OOM command not allowed while the engine's share of heap is used up");
    }
  }

  private void describe(Info.Fields fields) {
    Figures.putBytes(fields, "maxmemory", limit.setting.get());
    fields.put("maxmemory_policy", evictor.policy.text());
  }
}
