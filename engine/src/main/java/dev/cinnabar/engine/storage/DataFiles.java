package dev.cinnabar.engine.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a directory holds under the default names, for a tool that must not change it. */
public record DataFiles(Path root) {
  public Path snapshot() {
    return root.resolve("dump.rdb");
  }

  public Path logDirectory() {
    return root.resolve("appendonlydir");
  }

  /** The log of a Redis before 7. */
  public Path singleFileLog() {
    return root.resolve("appendonly.aof");
  }

  public Path lock() {
    return root.resolve("cinnabar.lock");
  }

  public boolean exist() {
    return Files.exists(snapshot())
        || Files.exists(logDirectory())
        || Files.exists(singleFileLog());
  }

  /** Whether an engine with its log on would load the log, however late the snapshot's time. */
  public boolean logOutranksSnapshot() throws IOException {
    Path manifest = logDirectory().resolve("appendonly.aof.manifest");
    return Files.exists(manifest)
        ? Manifest.parse(manifest, Files.readAllBytes(manifest)).supersededAt() == Manifest.CURRENT
        : Files.exists(singleFileLog());
  }
}
