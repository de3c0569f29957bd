package dev.cinnabar.engine.config;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Replaces a file of settings or users so that a crash leaves either the old one or the new. */
public final class AtomicFile {
  /**
   * Adjusts the new file before it takes the old one's place. Until then only its owner reads it.
   */
  @FunctionalInterface
  public interface Finish {
    void apply(Path draft) throws IOException;
  }

  private AtomicFile() {}

  public static void replace(Path file, byte[] content, Finish finish) throws IOException {
    Path directory = requireNonNull(file.getParent());
    Path draft = Files.createTempFile(directory, ".cinnabar", ".tmp");
    try {
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(content);
        finish.apply(draft);
        out.getFD().sync();
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    syncEntries(directory);
  }

  /** Only POSIX systems can open a directory. A pending interrupt would close the channel. */
  private static void syncEntries(Path directory) throws IOException {
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      boolean interrupted = Thread.interrupted();
      try (FileChannel channel = FileChannel.open(directory)) {
        channel.force(true);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
