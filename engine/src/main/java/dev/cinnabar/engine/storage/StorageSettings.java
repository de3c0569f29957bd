package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import java.nio.file.Path;
import java.util.Set;

/** The settings of storage, and the defaults that follow from one another. */
final class StorageSettings {
  /** When the log is synced. */
  enum Fsync {
    EVERYSEC,
    ALWAYS,
    NO
  }

  static final String NO_DIRECTORY =
      "this engine keeps its data in memory only, as it was started without 'dir'";

  final Setting<String> directory;
  final Setting<String> dumpName;
  final Setting<String> logDirectoryName;
  final Setting<String> logName;
  final Setting<Boolean> appendOnly;
  final Setting<Fsync> fsync;
  final Setting<Boolean> timestamps;
  final Setting<Boolean> loadTruncated;
  final Setting<Long> rewritePercentage;
  final Setting<Long> rewriteMinSize;
  final Setting<SavePoints> savePoints;
  final Setting<Boolean> stopWritesOnSaveError;
  final Setting<Set<ShutdownOption>> onClose;
  private boolean started;

  StorageSettings(Config config) {
    Format<Boolean> flag = Format.yesOrNo();
    directory = config.declare("dir", unchangeable(Format.text()), "");
    dumpName =
        config.declare("dbfilename", unchangeable(fileName("dbfilename")), DataFiles.DUMP_NAME);
    logDirectoryName =
        config
            .declare("appenddirname", fileName("appenddirname"), DataFiles.LOG_DIRECTORY_NAME)
            .fixedAtStart();
    logName =
        config
            .declare("appendfilename", fileName("appendfilename"), DataFiles.LOG_NAME)
            .fixedAtStart();
    appendOnly = config.declare("appendonly", Format.of(this::chooseLog, flag::print), true);
    fsync = config.declare("appendfsync", Format.choice(Fsync.class), Fsync.ALWAYS);
    timestamps = config.declare("aof-timestamp-enabled", flag, false);
    loadTruncated = config.declare("aof-load-truncated", flag, true);
    rewritePercentage =
        config.declare("auto-aof-rewrite-percentage", Format.integer(0, Integer.MAX_VALUE), 100L);
    rewriteMinSize =
        config.declare("auto-aof-rewrite-min-size", Format.bytes(0, Long.MAX_VALUE), 64L << 20);
    savePoints =
        config.declare(
            "save", Format.of(this::chooseSavePoints, SavePoints::text), SavePoints.NONE);
    stopWritesOnSaveError = config.declare("stop-writes-on-bgsave-error", flag, true);
    onClose = config.declare("shutdown-on-sigterm", ShutdownOption.format(), Set.of());
  }

  private Format<String> unchangeable(Format<String> format) {
    return Format.of(
        text -> {
          if (started) {
            throw new IllegalArgumentException("can't set protected config");
          }
          return format.parse(text, text);
        },
        format::print);
  }

  private static Format<String> fileName(String setting) {
    return Format.of(
        text -> {
          if (!Manifest.isPlainName(text)) {
            throw new IllegalArgumentException(setting + " can't be a path, just a filename");
          }
          return text;
        },
        text -> text);
  }

  private boolean chooseLog(String text) {
    boolean on = Format.yesOrNo().parse(text, false);
    if (on && started && !hasDirectory()) {
      throw new IllegalArgumentException(NO_DIRECTORY);
    }

    return on;
  }

  /** Before the start they add up, as the {@code save} lines of a {@code redis.conf} do. */
  private SavePoints chooseSavePoints(String text) {
    SavePoints points = SavePoints.parse(text);
    if (!points.isEmpty() && started && !hasDirectory()) {
      throw new IllegalArgumentException(NO_DIRECTORY);
    }

    return started || points.isEmpty() ? points : savePoints.get().plus(points);
  }

  boolean hasDirectory() {
    return !directory.get().isEmpty();
  }

  /** Settles what depends on other settings, now that all are known. */
  void start() {
    if (hasDirectory()) {
      Path absolute = FileNames.path(directory.get()).toAbsolutePath();
      directory.set(FileNames.encode(absolute.toString()));
      appendOnly.onValue(this::defaultSavePoints);
    } else if ((appendOnly.request() != null && appendOnly.get()) || !savePoints.get().isEmpty()) {
      throw new IllegalArgumentException(
          "'appendonly yes' and 'save' need a directory for their files: set 'dir'");
    } else {
      appendOnly.set(false);
    }
    started = true;
  }

  private void defaultSavePoints(boolean logIsOn) {
    if (savePoints.request() == null) {
      savePoints.set(logIsOn ? SavePoints.NONE : SavePoints.REDIS_DEFAULT);
    }
  }
}
