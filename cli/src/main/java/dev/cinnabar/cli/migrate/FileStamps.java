package dev.cinnabar.cli.migrate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sizes and times of files, to tell later whether anybody has written to them. */
final class FileStamps {
  private record Stamp(long size, FileTime time) {}

  private final Path name;
  private final List<Path> roots;
  private final Map<Path, Stamp> atStart;

  /** Takes files and directories, which need not exist. */
  FileStamps(Path name, List<Path> roots) {
    this.name = name;
    this.roots = roots;
    atStart = take();
  }

  void requireUnchanged() {
    if (!take().equals(atStart)) {
      throw MigrationException.sourceChanged(name + " was written to");
    }
  }

  private Map<Path, Stamp> take() {
    Map<Path, Stamp> stamps = new HashMap<>();
    for (Path root : roots.stream().filter(Files::exists).toList()) {
      try (Stream<Path> files = Files.isDirectory(root) ? Files.list(root) : Stream.of(root)) {
        for (Path file : files.toList()) {
          stamps.put(file, new Stamp(Files.size(file), Files.getLastModifiedTime(file)));
        }
      } catch (IOException e) {
        throw new MigrationException("Cannot read " + root + ": " + e);
      }
    }
    return stamps;
  }
}
