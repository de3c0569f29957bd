package dev.cinnabar.engine.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Files as settings name them. A setting's text holds one char per byte of UTF-8. */
public final class FileNames {
  private FileNames() {}

  public static Path path(String text) {
    return Path.of(decode(text));
  }

  public static String decode(String text) {
    return new String(Bytes.of(text), UTF_8);
  }

  public static String encode(String string) {
    return Bytes.text(string.getBytes(UTF_8));
  }

  /** Why a file could not be used. Java's own message is often no more than the file's name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "No such file or directory";
    }
    if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    }
    return failure instanceof FileSystemException system && system.getReason() != null
        ? system.getReason()
        : String.valueOf(failure.getMessage());
  }
}
