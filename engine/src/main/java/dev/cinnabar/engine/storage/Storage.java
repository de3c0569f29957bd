package dev.cinnabar.engine.storage;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.script.Scripting;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Snapshots and the append-only log: loads them at the start, runs one piece of background work at
 * a time, and leaves the data durable at the end. Without {@code dir} it touches no file.
 */
public final class Storage {
  private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

  private final Core core;
  private final StorageSettings settings;
  private final Background background;
  private final AppendOnlyLog log;
  private final Saver saver;
  private final Refusals refusals;
  private final LogWaits waits;
  private Disk disk = new LocalDisk();
  private @Nullable DataDirectory directory;
  private boolean started;
  private boolean running;
  private long loadedKeys;

  private Storage(Core core) {
    this.core = core;
    settings = new StorageSettings(core.config());
    background = new Background(core);
    log = new AppendOnlyLog(core, settings, background, this::directory, this::update);
    saver = new Saver(core, settings, background, this::directory, log, this::update);
    refusals = new Refusals(core, log, saver);
    waits = new LogWaits(core, settings, log);
  }

  public static void install(Core core) {
    Storage storage = new Storage(core);
    new StorageCommands(storage, storage.settings, storage.saver, storage.log)
        .install(core, storage.waits);
    core.info().add(Info.Section.PERSISTENCE, storage::describe);
    core.info().onReset(storage.saver.job()::resetRuns);
    core.info().onReset(storage.log.rewrite()::resetRuns);
    core.onRequireRoom(storage.refusals::requireWorkingDisk);
    core.onStart(storage::start);
    core.onStop(storage::stop);
    core.afterStop(storage::release);
    core.provide(storage);
  }

  /** Before the start. */
  void useDisk(Disk other) {
    disk = other;
  }

  private DataDirectory directory() {
    return requireNonNull(directory);
  }

  private void start() {
    settings.start();
    if (settings.hasDirectory()) {
      directory = new DataDirectory(disk, settings);
      try {
        open(directory);
      } catch (IOException e) {
        throw new StorageException(
            "Cannot use the directory " + directory.root() + ": " + StorageException.reason(e), e);
      }
    }
    started = true;
    running = true;
    saver.start();
    settings.appendOnly.onCommit(log::setOn);
    settings.savePoints.onValue(points -> update());
  }

  private void open(DataDirectory files) throws IOException {
    boolean logIsOn = settings.appendOnly.get();
    if (logIsOn || !settings.savePoints.get().isEmpty()) {
      background.perform(files::claim);
    }
    Loader.Source source = background.await(new Loader(core, settings, files)::load);
    loadedKeys = core.keyspace().databases().stream().mapToLong(Database::size).sum();
    if (source != Loader.Source.NOTHING) {
      LOG.info("Loaded {} keys from {}", loadedKeys, files.root());
      core.info().reset();
    }
    if (logIsOn && (source == Loader.Source.LOG || source == Loader.Source.NOTHING)) {
      log.resume();
    } else if (logIsOn) {
      log.create();
    }
  }

  /** Follows any change of state: sets the guard, and starts the work that is scheduled. */
  void update() {
    refusals.update();
    if (!running) {
      return;
    }
    if (isInsideUnit()) {
      background.underLock(this::update);
      return;
    }
    waits.update();
    if (!saver.job().isRunning() && !log.rewrite().isRunning()) {
      if (saver.job().scheduled) {
        saver.startSave();
      } else if (log.rewrite().scheduled) {
        log.startRewrite();
      }
    }
  }

  private boolean isInsideUnit() {
    Client client = core.dispatcher().currentClient();
    Command command = client == null ? null : client.lastCommand();
    return command != null && command.is(Flag.RUNS_COMMANDS);
  }

  /** Saves as the options ask and has the engine closed. False if it must go on running. */
  boolean shutDown(Set<ShutdownOption> options) {
    try {
      if (wantsSnapshot(options)) {
        saver.saveNow();
      }
    } catch (IOException | StorageException e) {
      Saver.report(e);
      if (!options.contains(ShutdownOption.FORCE)) {
        return false;
      }
    }
    running = false;
    refusals.shutDown();
    core.clients().all().forEach(core.clients()::close);
    // Closing needs the lock, and waits for the threads that may be running this command.
    new Thread(core::close, "cinnabar-shutdown").start();
    return true;
  }

  private boolean wantsSnapshot(Set<ShutdownOption> options) {
    return (options.contains(ShutdownOption.SAVE) || !settings.savePoints.get().isEmpty())
        && !options.contains(ShutdownOption.NOSAVE)
        && settings.hasDirectory();
  }

  private void stop() {
    boolean mustSave = running && wantsSnapshot(settings.onClose.get());
    running = false;
    saver.job().cancel();
    log.stopWriting();
    if (started && !core.service(Scripting.class).leftHalfDone()) {
      try {
        finishFiles(mustSave);
      } catch (IOException e) {
        throw new StorageException(
            "Cannot save the data in " + directory().root() + ": " + StorageException.reason(e), e);
      } finally {
        log.stopWriting();
      }
    }
  }

  private void finishFiles(boolean mustSave) throws IOException {
    if (log.needsNewFiles()) {
      log.create();
    }
    if (mustSave) {
      saver.saveNow();
    }
  }

  private void release() {
    try {
      if (directory != null) {
        background.perform(directory::release);
      }
    } catch (IOException e) {
      LOG.warn("Cannot unlock {}: {}", directory().root(), StorageException.reason(e));
    } finally {
      background.close();
    }
  }

  private void describe(Info.Fields fields) {
    // No client connects before the data is loaded.
    fields.put("loading", false);
    fields.put("async_loading", false);
    fields.put("current_cow_size", core.keyspace().snapshotBytes());
    saver.describe(fields);
    fields.put("rdb_last_load_keys_loaded", loadedKeys);
    log.describe(fields);
  }
}
