package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.rdb.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The log's life: starting, rewriting, failing and recovering. Use it with the lock held.
 *
 * <p>A rewrite creates the next incremental file; takes a snapshot and moves the writer to that
 * file in one hold of the lock; and writes the snapshot as the base that replaces all before. While
 * the log on disk is <em>complete</em>, the new file is listed at once and so no write is at risk.
 * Otherwise (the log has just been switched on, or a sync has failed) the same steps make a new log
 * beside the old one, which counts from the moment that its manifest is in place.
 */
final class AppendOnlyLog {
  private static final Logger LOG = LoggerFactory.getLogger(AppendOnlyLog.class);
  private static final long RETRY_MILLIS = 1000;

  private final Core core;
  private final StorageSettings settings;
  private final Background background;
  private final Supplier<DataDirectory> directory;
  private final Runnable onChange;
  private final Job rewrite;
  private @Nullable Appender appender;
  private @Nullable Outage outage;
  private boolean on;
  private boolean complete;
  private long sizeOfEarlierFiles;
  private long sizeAfterRewrite;

  /**
   * @param onChange is told when work is scheduled or ends, and when an outage begins or ends
   */
  AppendOnlyLog(
      Core core,
      StorageSettings settings,
      Background background,
      Supplier<DataDirectory> directory,
      Runnable onChange) {
    this.core = core;
    this.settings = settings;
    this.background = background;
    this.directory = directory;
    this.onChange = onChange;
    rewrite = new Job(core.clock());
  }

  Job rewrite() {
    return rewrite;
  }

  @Nullable Outage outage() {
    return outage;
  }

  /** The appender, if what it syncs would be there after a restart. */
  @Nullable Appender working() {
    return complete && outage == null ? appender : null;
  }

  /** Whether the log on disk has every write that was acknowledged. */
  boolean isComplete() {
    return complete;
  }

  boolean needsNewFiles() {
    return on && !complete;
  }

  /** Goes on with the log that the engine has just loaded, or begins an empty one. */
  void resume() throws IOException {
    LogDirectory files = directory.get().log();
    Manifest manifest = background.await(files::manifest);
    sizeAfterRewrite = background.await(() -> files.size(manifest));
    LogFile file = background.await(() -> files.resume(manifest));
    sizeOfEarlierFiles = sizeAfterRewrite - file.size();
    on = true;
    complete = true;
    appendTo(file);
  }

  /** Makes a new log of the data in memory, and waits until it is complete. */
  void create() throws IOException {
    on = true;
    abandonFiles();
    LogFile file = background.await(() -> addIncrement(false));
    Snapshot snapshot = Snapshot.take(core);
    appendTo(file);
    try {
      rewritten(background.await(() -> writeBase(snapshot, () -> false, file)));
    } finally {
      snapshot.release();
    }
  }

  void setOn(boolean wanted) {
    if (wanted != on) {
      on = wanted;
      abandonFiles();
      outage = null;
      rewrite.scheduled = wanted;
      onChange.run();
    }
  }

  /** Lets the log on disk fall behind the data. */
  private void abandonFiles() {
    stopWriting();
    complete = false;
  }

  /** Syncs and closes the open file, and cancels a rewrite. */
  void stopWriting() {
    rewrite.cancel();
    if (appender != null) {
      appender.close();
      complete &= !appender.writer().hasFailedToSync();
      core.keyspace().setJournal(null);
      appender = null;
    }
  }

  private void appendTo(LogFile file) {
    if (appender == null) {
      appender =
          new Appender(
              core,
              settings,
              file,
              this::rewriteIfGrown,
              () -> background.underLock(this::handleFailure));
      core.keyspace().setJournal(appender);
    } else {
      sizeOfEarlierFiles = size();
      appender.switchTo(file);
    }
  }

  private long size() {
    return sizeOfEarlierFiles + (appender == null ? 0 : appender.fileSize());
  }

  private void rewriteIfGrown() {
    long size = size();
    long percentage = settings.rewritePercentage.get();
    if (size > settings.rewriteMinSize.get()
        && percentage > 0
        && 100.0 * (size - sizeAfterRewrite) >= (double) percentage * sizeAfterRewrite
        && !rewrite.isRunning()
        && !rewrite.scheduled
        && core.keyspace().now() >= rewrite.retryAt()) {
      rewrite.scheduled = true;
      background.underLock(onChange);
    }
  }

  void startRewrite() {
    BooleanSupplier cancelled = rewrite.begin();
    boolean continuesLog = complete;
    background.start(
        () -> addIncrement(continuesLog),
        file -> continueRewrite(file, cancelled),
        failure -> rewriteFailed(failure, cancelled));
  }

  private LogFile addIncrement(boolean continuesLog) throws IOException {
    directory.get().claim();
    return directory.get().log().addIncrement(continuesLog);
  }

  private void continueRewrite(LogFile file, BooleanSupplier cancelled) {
    if (cancelled.getAsBoolean() || !on) {
      file.close();
    }
    if (cancelled.getAsBoolean()) {
      return;
    }
    Snapshot snapshot = Snapshot.take(core);
    if (on) {
      appendTo(file);
    }
    background.start(
        () -> writeBase(snapshot, cancelled, file),
        size -> {
          snapshot.release();
          if (!cancelled.getAsBoolean()) {
            rewrite.end(true);
            rewritten(size);
          }
        },
        failure -> {
          snapshot.release();
          rewriteFailed(failure, cancelled);
        });
  }

  private long writeBase(Snapshot snapshot, BooleanSupplier cancelled, LogFile increment)
      throws IOException {
    return directory
        .get()
        .log()
        .replaceWith(out -> snapshot.writeTo(out, true), cancelled, increment.part());
  }

  private void rewritten(long baseSize) {
    sizeOfEarlierFiles = baseSize;
    sizeAfterRewrite = size();
    if (needsNewFiles()) {
      complete = true;
      endOutage();
    }
    onChange.run();
  }

  private void rewriteFailed(Throwable failure, BooleanSupplier cancelled) {
    if (!cancelled.getAsBoolean()) {
      LOG.error("Cannot rewrite the log: {}", StorageException.reason(failure));
      rewrite.end(false);
      if (needsNewFiles()) {
        beginOutage(failure, List.of());
        startOverAt(rewrite.retryAt());
      }
      onChange.run();
    }
  }

  private void startOverAt(long millis) {
    abandonFiles();
    core.schedule(
        millis,
        () -> {
          rewrite.scheduled |= needsNewFiles() && !rewrite.isRunning();
          onChange.run();
        });
  }

  private void handleFailure() {
    Appender failed = appender;
    Throwable failure = failed == null ? null : failed.writer().failure();
    if (failed == null || failure == null) {
      return;
    }
    beginOutage(failure, failed.halt());
    long retryAt = core.keyspace().now() + RETRY_MILLIS;
    if (complete && failed.canRetry()) {
      core.schedule(retryAt, () -> retry(failed));
    } else {
      startOverAt(retryAt);
    }
    onChange.run();
  }

  private void beginOutage(Throwable failure, List<ByteBuffer> unwritten) {
    if (outage == null) {
      LOG.error("Writes are refused until the log works: {}", StorageException.reason(failure));
      outage = new Outage();
    }
    outage.add(failure, unwritten, core.commands());
  }

  /** If it fails again, the writer says so itself. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void retry(Appender failed) {
    if (failed.equals(appender) && failed.canRetry()) {
      failed.writer().retry().thenRun(() -> background.underLock(() -> recovered(failed)));
    }
  }

  private void recovered(Appender failed) {
    if (failed.equals(appender) && failed.writer().failure() == null) {
      failed.resume();
      endOutage();
      onChange.run();
    }
  }

  private void endOutage() {
    if (outage != null) {
      LOG.info("The log works again, and writes are accepted");
      outage = null;
    }
  }

  void describe(Info.Fields fields) {
    fields.put("aof_enabled", on);
    fields.put("aof_rewrite_in_progress", rewrite.isRunning());
    fields.put("aof_rewrite_scheduled", rewrite.scheduled);
    fields.put("aof_last_rewrite_time_sec", rewrite.lastSeconds());
    fields.put("aof_current_rewrite_time_sec", rewrite.currentSeconds());
    fields.put("aof_last_bgrewrite_status", rewrite.status());
    fields.put("aof_rewrites", rewrite.runs());
    fields.put("aof_rewrites_consecutive_failures", rewrite.failuresInARow());
    fields.put("aof_last_write_status", outage == null ? "ok" : "err");
    if (on) {
      fields.put("aof_current_size", size());
      fields.put("aof_base_size", sizeAfterRewrite);
      fields.put("aof_pending_rewrite", rewrite.scheduled);
      fields.put("aof_buffer_length", appender == null ? 0 : appender.writer().unwrittenBytes());
    }
  }
}
