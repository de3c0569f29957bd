package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.Errors;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** The commands that save, rewrite and shut down. */
final class StorageCommands {
  private final Storage storage;
  private final StorageSettings settings;
  private final Saver saver;
  private final Job save;
  private final Job rewrite;

  StorageCommands(Storage storage, StorageSettings settings, Saver saver, AppendOnlyLog log) {
    this.storage = storage;
    this.settings = settings;
    this.saver = saver;
    save = saver.job();
    rewrite = log.rewrite();
  }

  void install(Core core, LogWaits waits) {
    CommandTable.Family admin = core.commands().family("server", "admin noscript");
    admin.add("save", 1, "no_async_loading no_multi runs_long", this::save);
    admin.add("bgsave", -1, "no_async_loading", this::saveInBackground);
    admin.add("bgrewriteaof", 1, "no_async_loading", this::rewriteInBackground);
    admin.add("shutdown", -1, "loading stale no_multi allow_busy", this::shutdown);
    core.commands()
        .family("server", "loading stale fast @admin @dangerous")
        .add("lastsave", 1, "", call -> call.reply().integer(saver.lastSave()));
    core.commands().family("generic", "@connection").add("waitaof", 4, "blocking", waits::waitAof);
  }

  private void requireDirectory() {
    if (!settings.hasDirectory()) {
      throw Errors.error("Cannot save: " + StorageSettings.NO_DIRECTORY);
    }
  }

  private void requireNoSaveRunning() {
    requireDirectory();
    if (save.isRunning()) {
      throw Errors.error("Background save already in progress");
    }
  }

  private void save(Call call) {
    requireNoSaveRunning();
    try {
      saver.saveNow();
    } catch (IOException | StorageException e) {
      Saver.report(e);
      throw Errors.error("Cannot save: " + StorageException.reason(e).replaceAll("[^ -~]", "?"));
    }
    call.reply().ok();
  }

  /** Inside a transaction a snapshot would hold half of it, so it is taken afterwards. */
  private void saveInBackground(Call call) {
    boolean mayWait = call.take("SCHEDULE") || call.origin() != Call.Origin.CLIENT;
    call.expectEnd();
    requireNoSaveRunning();
    if (rewrite.isRunning() && !mayWait) {
      throw Errors.error(
          "Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in"
              + " order to schedule a BGSAVE whenever possible.");
    }
    save.scheduled = true;
    storage.update();
    call.reply().status("Background saving " + (save.isRunning() ? "started" : "scheduled"));
  }

  private void rewriteInBackground(Call call) {
    requireDirectory();
    if (rewrite.isRunning()) {
      throw Errors.error("Background append only file rewriting already in progress");
    }
    rewrite.scheduled = true;
    storage.update();
    String state = rewrite.isRunning() ? "started" : "scheduled";
    call.reply().status("Background append only file rewriting " + state);
  }

  private void shutdown(Call call) {
    Set<ShutdownOption> options = EnumSet.noneOf(ShutdownOption.class);
    boolean abort = false;
    while (call.hasNext()) {
      if (call.take("ABORT")) {
        abort = true;
      } else {
        options.add(nextOption(call));
      }
    }
    if (ShutdownOption.conflict(options) || (abort && !options.isEmpty())) {
      throw Errors.syntax();
    }
    if (abort) {
      throw Errors.error("No shutdown in progress.");
    }
    if (options.contains(ShutdownOption.SAVE) && !options.contains(ShutdownOption.FORCE)) {
      requireDirectory();
    }
    if (!storage.shutDown(options)) {
      throw Errors.error("Errors trying to SHUTDOWN. Check logs.");
    }
  }

  private static ShutdownOption nextOption(Call call) {
    for (ShutdownOption option : ShutdownOption.values()) {
      if (option != ShutdownOption.DEFAULT && call.take(option.name())) {
        return option;
      }
    }
    throw Errors.syntax();
  }
}
