package dev.cinnabar.engine.storage;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A data directory cannot be used. The message names the file and says what to do. */
public final class StorageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  StorageException(String message) {
    super(message);
  }

  StorageException(String message, Throwable cause) {
    super(message, cause);
  }

  static StorageException unreadable(Path file, long offset, @Nullable String problem) {
    return new StorageException(
        "Cannot load %s at offset %d: %s. No file was changed".formatted(file, offset, problem));
  }

  /** A failure's reason, for a message. Java's file errors often hold no more than a path. */
  static String reason(Throwable failure) {
    boolean explained =
        failure instanceof FileSystemException file
            ? file.getReason() != null
            : failure instanceof IOException || failure instanceof StorageException;
    String message = failure.getMessage();
    return explained && message != null ? message : failure.toString();
  }
}
