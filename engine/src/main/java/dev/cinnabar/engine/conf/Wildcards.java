package dev.cinnabar.engine.conf;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that an {@code include} names. */
final class Wildcards {
  private Wildcards() {}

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
