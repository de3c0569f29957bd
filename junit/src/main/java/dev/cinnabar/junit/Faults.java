package dev.cinnabar.junit;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.junit.Fault.Effect;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Strikes in the engine's dispatcher, which the commands of sockets and recipes alike pass. */
final class Faults implements Guard, CommandObserver {
  private final Core core;
  private final List<Fault> waiting = new CopyOnWriteArrayList<>();

  /** Whether the script or transaction that is running has begun a write. */
  private boolean wrote;

  /** Its script was stopped by a cut, and must not go on by catching the error. */
  private @Nullable Client stopped;

  Faults(Core core) {
    this.core = core;
  }

  void add(Fault fault) {
    core.lock()
        .run(
            () -> {
              core.dispatcher().setGuard(Stage.INJECTED_FAULTS, this);
              core.dispatcher().observers().setActive(this, true);
              waiting.add(fault);
            });
  }

  void remove(Fault fault) {
    waiting.remove(fault);
  }

  void endAll() {
    waiting.clear();
  }

  @Override
  public void check(Call call) {
    Fault fault = find(call, false);
    if (fault != null && fault.effect == Effect.ERROR) {
      throw new CommandException(fault.error);
    }
    if (fault != null) {
      core.clients().cut(call.client());
      if (call.origin() == Call.Origin.CLIENT || !wrote) {
        stopped = call.client();
      }
    }
    if (call.client().equals(stopped)) {
      throw Errors.error("The test has dropped this connection");
    }
  }

  @Override
  public void starting(Call call) {
    if (call.origin() == Call.Origin.CLIENT && call.command().is(Flag.RUNS_COMMANDS)) {
      wrote = false;
    }
    wrote |= call.command().is(Flag.WRITE);
  }

  /** A command that has blocked comes here again when it is served. */
  @Override
  public void finished(Call call, long nanos) {
    if (!call.client().isBlocked() && find(call, true) != null) {
      core.clients().cut(call.client());
    }
  }

  /** A client that is already cut uses up no fault, and its script is not failed half-way. */
  private @Nullable Fault find(Call call, boolean hasRun) {
    if (!call.client().isClosing()) {
      for (Fault fault : waiting) {
        if ((fault.effect == Effect.DROP_REPLY) == hasRun && fault.strikes(call)) {
          return fault;
        }
      }
    }
    return null;
  }
}
