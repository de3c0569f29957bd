package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.engine.script.Scripting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The engine's journal while the log is on: it encodes commands and has them committed. */
final class Appender implements Journal {
  private final Core core;
  private final Scripting scripting;
  private final Backlog backlog;
  private final LogWriter writer;
  private final Runnable onGrowth;
  private LogFile file;
  private long submitted;
  private boolean syncIsWanted;
  private boolean halted;
  private boolean lostCommand;
  private @Nullable CompletableFuture<?> latest;

  /**
   * @param onGrowth runs with the lock held after each commit that holds a write
   * @param onFailure runs on a thread of the writer
   */
  Appender(
      Core core, StorageSettings settings, LogFile file, Runnable onGrowth, Runnable onFailure) {
    this.core = core;
    this.file = file;
    this.onGrowth = onGrowth;
    scripting = core.service(Scripting.class);
    backlog = new Backlog(core.budget());
    writer = new LogWriter(core, settings, backlog, file, onFailure);
    writer.start();
  }

  LogWriter writer() {
    return writer;
  }

  /** The size of the file that new commands go to. */
  long fileSize() {
    return file.size();
  }

  @Override
  public void append(int database, byte[][] command) {
    try {
      if (!lostCommand) {
        backlog.append(database, command);
      }
    } catch (OutOfMemoryError e) {
      lostCommand = true;
      writer.fail(e);
    }
  }

  /** Whether the open unit can never be finished, and so must reach neither disk nor client. */
  private boolean isUnitSpoilt() {
    return lostCommand || scripting.leftHalfDone();
  }

  /** Whether writing the unwritten units again would bring the file up to date. */
  boolean canRetry() {
    return !lostCommand && !writer.hasFailedToSync();
  }

  /** A busy script serves other clients in the middle of its own unit, which stays open. */
  @Override
  public void endUnit() {
    if (core.dispatcher().currentClient() == null && !isUnitSpoilt()) {
      backlog.endUnit();
    }
  }

  /** A reply that only reads waits too, as it may show what another client has just written. */
  @Override
  public @Nullable CompletableFuture<?> commit() {
    if (isUnitSpoilt()) {
      return CompletableFuture.failedFuture(
          new IOException("A unit of writes was left unfinished"));
    }
    endUnit();
    if (halted) {
      return null;
    }
    if (backlog.total() != submitted || syncIsWanted) {
      submitted = backlog.total();
      latest = writer.submit(syncIsWanted);
      syncIsWanted = false;
      onGrowth.run();
    } else if (latest != null && latest.isDone() && !latest.isCompletedExceptionally()) {
      latest = null;
    }
    return latest;
  }

  /** Has the next commit synced, whatever {@code appendfsync} says. */
  void syncNextCommit() {
    syncIsWanted = true;
  }

  void switchTo(LogFile nextFile) {
    writer.switchTo(nextFile);
    file = nextFile;
  }

  /** After a failure: replies no longer wait, so a guard must hide the unwritten units. */
  List<ByteBuffer> halt() {
    halted = true;
    latest = null;
    return writer.abandon();
  }

  void resume() {
    halted = false;
  }

  /** Makes all finished units durable, unless the writer reports a failure. */
  void close() {
    writer.close();
    backlog.release();
  }
}
