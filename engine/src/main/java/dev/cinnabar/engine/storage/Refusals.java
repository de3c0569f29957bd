package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.dispatch.Transaction;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;

/** Refuses commands while the disk fails or the engine shuts down. It is off duty otherwise. */
final class Refusals implements Guard {
  private static final String SAVE_FAILED =
      "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to"
          + " disk. Commands that may modify the data set are disabled, because this instance is"
          + " configured to report errors during writes if RDB snapshotting fails"
          + " (stop-writes-on-bgsave-error option). Please check the Redis logs for details about"
          + " the RDB error.";

  private final Core core;
  private final AppendOnlyLog log;
  private final Saver saver;
  private boolean shuttingDown;

  Refusals(Core core, AppendOnlyLog log, Saver saver) {
    this.core = core;
    this.log = log;
    this.saver = saver;
  }

  void update() {
    boolean needed = shuttingDown || log.outage() != null || saver.job().failuresInARow() > 0;
    core.dispatcher().setGuard(Guard.Stage.STORAGE, needed ? this : null);
  }

  /** The last snapshot has been taken, so no further command may be answered. */
  void shutDown() {
    shuttingDown = true;
    update();
  }

  @Override
  public void check(Call call) {
    if (shuttingDown && call.origin() == Call.Origin.CLIENT) {
      core.clients().close(call.client());
      throw Errors.error("The engine is shutting down");
    }
    Outage outage = log.outage();
    // Health checks rely on PING failing too.
    if (writes(call) || call.command().name().equals("ping")) {
      requireWorkingDisk();
    } else if (outage != null && outage.couldShow(call)) {
      throw outage.refusal();
    }
  }

  private static boolean writes(Call call) {
    Transaction transaction = call.client().transaction();
    return call.command().is(Flag.WRITE)
        || (transaction != null
            && call.command().name().equals("exec")
            && transaction.has(Flag.WRITE));
  }

  void requireWorkingDisk() {
    Outage outage = log.outage();
    if (outage != null) {
      throw outage.refusal();
    }
    if (saver.stopsWrites()) {
      throw new CommandException(SAVE_FAILED);
    }
  }
}
