package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;

/** {@code WAITAOF}. It has the log synced at once, and its reply waits for that as any would. */
final class LogWaits {
  private static final int REPLICAS_AT = 2;

  private final Core core;
  private final StorageSettings settings;
  private final AppendOnlyLog log;

  LogWaits(Core core, StorageSettings settings, AppendOnlyLog log) {
    this.core = core;
    this.settings = settings;
    this.log = log;
  }

  void waitAof(Call call) {
    boolean local = call.nextLong(0, 1) == 1;
    long replicas = call.nextCount();
    long deadline = call.nextTimeoutMillis();
    if (local && !settings.appendOnly.get()) {
      throw Errors.error("WAITAOF cannot be used when numlocal is set but appendonly is disabled.");
    }
    if (replicas == 0 && (!local || log.working() != null)) {
      answer(call.reply(), local);
    } else {
      call.sleep(deadline, reply -> answer(reply, local));
    }
  }

  private void answer(Reply reply, boolean local) {
    Appender appender = log.working();
    boolean sync = local || settings.fsync.get() == StorageSettings.Fsync.ALWAYS;
    if (appender != null && sync) {
      appender.syncNextCommit();
    }
    reply.array(2);
    reply.flag(appender != null && (sync || appender.writer().isSynced()));
    reply.integer(0);
  }

  /** Answers those who wait, if the log has come to work or been switched off. */
  void update() {
    if (log.working() != null || !settings.appendOnly.get()) {
      core.blocking().timeOutAll(LogWaits::waitsOnlyForTheLog);
    }
  }

  private static boolean waitsOnlyForTheLog(Call call) {
    return call.command().name().equals("waitaof") && Arguments.toLong(call.arg(REPLICAS_AT)) == 0;
  }
}
