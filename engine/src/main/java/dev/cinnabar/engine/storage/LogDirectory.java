package dev.cinnabar.engine.storage;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.storage.Manifest.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The log's files. A file is durable before the manifest lists it, and is deleted only when no
 * durable manifest does, so a crash at any step leaves a whole log. For the file thread only.
 */
final class LogDirectory {
  private static final Logger LOG = LoggerFactory.getLogger(LogDirectory.class);

  private final Disk disk;
  private final Path directory;
  private final String name;
  private final Path singleFile;
  private final Path manifestFile;
  private final Path nextManifestFile;
  private final Pattern partName;

  LogDirectory(Disk disk, Path root, StorageSettings settings) {
    this.disk = disk;
    directory = root.resolve(FileNames.decode(settings.logDirectoryName.get()));
    name = settings.logName.get();
    String decoded = FileNames.decode(name);
    singleFile = root.resolve(decoded);
    manifestFile = directory.resolve(decoded + Manifest.SUFFIX);
    nextManifestFile = directory.resolve("temp-" + decoded + Manifest.SUFFIX);
    partName = Pattern.compile(Pattern.quote(decoded) + "\\.\\d+\\.(base\\.(rdb|aof)|incr\\.aof)");
  }

  /** Where Redis kept its log before version 7. */
  Path singleFile() {
    return singleFile;
  }

  Path manifestFile() {
    return manifestFile;
  }

  /** {@link Manifest#EMPTY} if there is none. */
  Manifest manifest() throws IOException {
    if (!disk.exists(manifestFile)) {
      return Manifest.EMPTY;
    }
    try (InputStream in = disk.read(manifestFile)) {
      return Manifest.parse(manifestFile, in.readAllBytes());
    }
  }

  /** Refuses files that have lost their manifest, unlike those that were still to get one. */
  void requireNoOrphans() throws IOException {
    if (disk.exists(directory) && !disk.exists(manifestFile) && !disk.exists(nextManifestFile)) {
      for (Path file : partsOnDisk()) {
        if (disk.size(file) > 0) {
          throw new StorageException(
              "%s is missing, but %s is there. Restore the manifest, or move the directory away"
                  .formatted(manifestFile, file));
        }
      }
    }
  }

  private List<Path> partsOnDisk() throws IOException {
    return disk.list(directory).stream()
        .filter(partName.asMatchPredicate())
        .map(directory::resolve)
        .toList();
  }

  List<Path> files(Manifest manifest) {
    return manifest.parts().stream().map(this::pathOf).toList();
  }

  private Path pathOf(Part part) {
    return directory.resolve(FileNames.decode(part.name()));
  }

  long size(Manifest manifest) throws IOException {
    long bytes = 0;
    for (Path file : files(manifest)) {
      bytes += disk.size(file);
    }
    return bytes;
  }

  /**
   * Opens the last file to go on in. A killed process may have left what was just loaded unsynced,
   * and clients are about to see it.
   */
  LogFile resume(Manifest manifest) throws IOException {
    if (manifest.increments().isEmpty()) {
      return addIncrement(true);
    }
    for (Part part : manifest.increments()) {
      try (Disk.Sink sink = disk.append(pathOf(part))) {
        sink.sync();
      }
    }
    disk.syncDirectory(directory);
    disk.syncDirectory(requireNonNull(directory.getParent()));
    deleteUnlisted(manifest);
    Part last = manifest.increments().get(manifest.increments().size() - 1);
    long size = disk.size(pathOf(last));
    return new LogFile(last, disk.append(pathOf(last)), size);
  }

  /**
   * Creates the next incremental file.
   *
   * @param continuesLog false if it means nothing until it has a base of its own
   */
  LogFile addIncrement(boolean continuesLog) throws IOException {
    disk.createDirectories(directory);
    Manifest manifest = manifest();
    if (manifest.equals(Manifest.EMPTY)) {
      disk.append(nextManifestFile).close();
      disk.syncDirectory(directory);
    }
    Part part = manifest.newPart(name, manifest.lastSequence(), ".incr.aof");
    disk.create(pathOf(part)).close();
    if (continuesLog) {
      publish(manifest.plus(part));
    }
    return new LogFile(part, disk.append(pathOf(part)), 0);
  }

  /** Makes the log consist of a new base and the increment after it. Gives the base's size. */
  long replaceWith(SyncedOutput.Content content, BooleanSupplier cancelled, Part increment)
      throws IOException {
    Manifest old = manifest();
    Part base = old.newPart(name, old.base() == null ? 0 : old.base().sequence(), ".base.rdb");
    SyncedOutput.writeFile(disk, pathOf(base), content, cancelled);
    Manifest manifest = new Manifest(base, List.of(increment), Manifest.CURRENT);
    publish(manifest);
    deleteUnlisted(manifest);
    return disk.size(pathOf(base));
  }

  /** Records whether a new snapshot is ahead of the log. Also makes the log the later written. */
  void noteSnapshot(boolean logIsComplete) throws IOException {
    Manifest manifest = manifest();
    if (!manifest.equals(Manifest.EMPTY)) {
      publish(manifest.superseded(logIsComplete ? Manifest.CURRENT : size(manifest)));
    }
  }

  private void publish(Manifest manifest) throws IOException {
    try (Disk.Sink sink = disk.append(nextManifestFile)) {
      sink.truncate(0);
      sink.write(ByteBuffer.wrap(manifest.encode()));
      sink.sync();
    }
    disk.syncDirectory(directory);
    disk.rename(nextManifestFile, manifestFile);
    disk.syncDirectory(directory);
  }

  private void deleteUnlisted(Manifest manifest) {
    List<Path> listed = files(manifest);
    try {
      for (Path file : partsOnDisk()) {
        if (!listed.contains(file)) {
          disk.delete(file);
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot delete the log's old files: {}", StorageException.reason(e));
    }
  }
}
