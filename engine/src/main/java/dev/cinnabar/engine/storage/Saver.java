package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.rdb.Snapshot;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Saves snapshots, when asked and at save points. Use it with the lock held. */
final class Saver {
  private static final Logger LOG = LoggerFactory.getLogger(Saver.class);
  private static final long LOOK_EVERY_MILLIS = 1000;

  private final Core core;
  private final StorageSettings settings;
  private final Background background;
  private final Supplier<DataDirectory> directory;
  private final AppendOnlyLog log;
  private final Runnable onChange;
  private final Job job;
  private long savedAt;
  private long savedChanges;
  private boolean looking;

  /**
   * @param onChange is told when a save is scheduled or ends
   */
  Saver(
      Core core,
      StorageSettings settings,
      Background background,
      Supplier<DataDirectory> directory,
      AppendOnlyLog log,
      Runnable onChange) {
    this.core = core;
    this.settings = settings;
    this.background = background;
    this.directory = directory;
    this.log = log;
    this.onChange = onChange;
    job = new Job(core.clock());
  }

  Job job() {
    return job;
  }

  /** The data has been loaded. */
  void start() {
    saved(core.keyspace().changes());
    settings.savePoints.onValue(points -> keepLooking());
  }

  /** In Unix seconds. */
  long lastSave() {
    return savedAt / 1000;
  }

  private long unsavedChanges() {
    return core.keyspace().changes() - savedChanges;
  }

  /** Whether save points promise snapshots that cannot be written. */
  boolean stopsWrites() {
    return job.failuresInARow() > 0
        && settings.stopWritesOnSaveError.get()
        && !settings.savePoints.get().isEmpty();
  }

  private void keepLooking() {
    if (!looking && !settings.savePoints.get().isEmpty()) {
      looking = true;
      core.schedule(core.clock().millis() + LOOK_EVERY_MILLIS, this::look);
    }
  }

  private void look() {
    looking = false;
    long now = core.keyspace().now();
    boolean due = settings.savePoints.get().isDue((now - savedAt) / 1000, unsavedChanges());
    if ((due || stopsWrites()) && !job.isRunning() && now >= job.retryAt()) {
      job.scheduled = true;
      onChange.run();
    }
    keepLooking();
  }

  /** Saves in place of any save in the background, and keeps the lock until it is done. */
  void saveNow() throws IOException {
    job.cancel();
    Snapshot snapshot = Snapshot.take(core);
    try {
      saved(background.await(writing(snapshot, () -> false)));
      job.forgetFailures();
    } finally {
      snapshot.release();
      onChange.run();
    }
  }

  void startSave() {
    Snapshot snapshot = Snapshot.take(core);
    BooleanSupplier cancelled = job.begin();
    background.start(
        writing(snapshot, cancelled),
        changes -> finish(snapshot, cancelled, true, () -> saved(changes)),
        failure -> finish(snapshot, cancelled, false, () -> report(failure)));
  }

  /** The task gives the number of changes that the snapshot holds. */
  private Background.Task<Long> writing(Snapshot snapshot, BooleanSupplier cancelled) {
    long changes = core.keyspace().changes();
    boolean logIsComplete = log.isComplete();
    return () -> {
      directory.get().writeDump(out -> snapshot.writeTo(out, false), cancelled, logIsComplete);
      return changes;
    };
  }

  private void finish(
      Snapshot snapshot, BooleanSupplier cancelled, boolean succeeded, Runnable outcome) {
    snapshot.release();
    if (!cancelled.getAsBoolean()) {
      job.end(succeeded);
      outcome.run();
      onChange.run();
    }
  }

  private void saved(long changes) {
    savedAt = core.clock().millis();
    savedChanges = changes;
  }

  static void report(Throwable failure) {
    LOG.error("Cannot save a snapshot: {}", StorageException.reason(failure));
  }

  void describe(Info.Fields fields) {
    fields.put("rdb_changes_since_last_save", unsavedChanges());
    fields.put("rdb_bgsave_in_progress", job.isRunning());
    fields.put("rdb_last_save_time", lastSave());
    fields.put("rdb_last_bgsave_status", job.status());
    fields.put("rdb_last_bgsave_time_sec", job.lastSeconds());
    fields.put("rdb_current_bgsave_time_sec", job.currentSeconds());
    fields.put("rdb_saves", job.runs());
  }
}
