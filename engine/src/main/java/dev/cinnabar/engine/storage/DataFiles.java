package dev.cinnabar.engine.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a directory holds under the default names, for a tool that must not change it. */
public record DataFiles(Path root) {
  static final String DUMP_NAME = "dump.rdb";
  static final String LOG_DIRECTORY_NAME = "appendonlydir";
  static final String LOG_NAME = "appendonly.aof";
  static final String LOCK_NAME = "cinnabar.lock";

  public Path snapshot() {
    return root.resolve(DUMP_NAME);
  }

  public Path logDirectory() {
    return root.resolve(LOG_DIRECTORY_NAME);
  }

  /** The log of a Redis before 7. */
  public Path singleFileLog() {
    return root.resolve(LOG_NAME);
  }

  public Path lock() {
    return root.resolve(LOCK_NAME);
  }

  public boolean exist() {
    return Files.exists(snapshot())
        || Files.exists(logDirectory())
        || Files.exists(singleFileLog());
  }

  /** Whether an engine with its log on would load the log, however late the snapshot's time. */
  public boolean logOutranksSnapshot() throws IOException {
    Path manifest = logDirectory().resolve(LOG_NAME + Manifest.SUFFIX);
    return Files.exists(manifest)
        ? Manifest.parse(manifest, Files.readAllBytes(manifest)).supersededAt() == Manifest.CURRENT
        : Files.exists(singleFileLog());
  }
}
