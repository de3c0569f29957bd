package dev.cinnabar.engine.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files as settings name them. A setting's text holds one char per byte of UTF-8. */
public final class FileNames {
  private FileNames() {}

  public static Path path(String text) {
    return Path.of(decode(text));
  }

  static String decode(String text) {
    return new String(Bytes.of(text), UTF_8);
  }

  static String encode(String string) {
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

  /** What a shell would make of a pattern: the matches in order, or a plain name as it is. */
  static List<Path> expand(Path pattern) throws IOException {
    if (!hasWildcard(pattern)) {
      return List.of(pattern);
    }
    List<Path> found = List.of(pattern.isAbsolute() ? pattern.getRoot() : Path.of(""));
    for (Path part : pattern) {
      List<Path> deeper = new ArrayList<>();
      for (Path parent : found) {
        deeper.addAll(hasWildcard(part) ? matches(parent, part) : List.of(parent.resolve(part)));
      }
      found = deeper;
    }
    return found.stream().filter(Files::isRegularFile).sorted().toList();
  }

  private static List<Path> matches(Path parent, Path part) throws IOException {
    List<Path> matches = new ArrayList<>();
    if (Files.isDirectory(parent)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(parent, part.toString())) {
        children.forEach(matches::add);
      }
    }
    matches.removeIf(match -> isHidden(match.getFileName()) && !isHidden(part));
    return matches;
  }

  private static boolean isHidden(Path name) {
    return name.toString().startsWith(".");
  }

  private static boolean hasWildcard(Path path) {
    return path.toString().chars().anyMatch(character -> "*?[".indexOf(character) >= 0);
  }
}
