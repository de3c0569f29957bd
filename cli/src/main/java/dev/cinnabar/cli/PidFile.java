package dev.cinnabar.cli;

import dev.cinnabar.engine.config.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The {@code pidfile}. As in Redis, a server that cannot write it warns and goes on. */
final class PidFile implements AutoCloseable {
  private @Nullable Path written;

  void write(String name) {
    if (!name.isEmpty()) {
      Path file = FileNames.path(name);
      try {
        written = Files.writeString(file, ProcessHandle.current().pid() + "\n");
      } catch (IOException e) {
        warn("write", file, e);
      }
    }
  }

  @Override
  public void close() {
    if (written != null) {
      try {
        Files.deleteIfExists(written);
      } catch (IOException e) {
        warn("remove", written, e);
      }
    }
  }

  private static void warn(String verb, Path file, IOException failure) {
    LoggerFactory.getLogger(PidFile.class)
        .warn("Cannot {} the pidfile {}: {}", verb, file, FileNames.reason(failure));
  }
}
