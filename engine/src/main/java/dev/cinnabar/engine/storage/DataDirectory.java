package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.config.FileNames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The directory that {@code dir} names: its lock and its snapshot. For the file thread only. */
final class DataDirectory {

  private final Disk disk;
  private final Path root;
  private final Path dump;
  private final LogDirectory log;
  private @Nullable Closeable lock;

  DataDirectory(Disk disk, StorageSettings settings) {
    this.disk = disk;
    root = FileNames.path(settings.directory.get());
    dump = root.resolve(FileNames.decode(settings.dumpName.get()));
    log = new LogDirectory(disk, root, settings);
  }

  Disk disk() {
    return disk;
  }

  Path root() {
    return root;
  }

  Path dump() {
    return dump;
  }

  LogDirectory log() {
    return log;
  }

  /** Creates and locks the directory, unless that is done. It must precede any change. */
  void claim() throws IOException {
    if (lock == null) {
      disk.createDirectories(root);
      lock = disk.tryLock(root.resolve(DataFiles.LOCK_NAME));
    }
    if (lock == null) {
      throw new StorageException(
          "The directory " + root + " is in use by another engine. Stop it, or set another 'dir'");
    }
  }

  void release() throws IOException {
    if (lock != null) {
      lock.close();
      lock = null;
    }
  }

  /**
   * Replaces the snapshot atomically.
   *
   * @param logIsComplete whether the log has every write that the snapshot has
   */
  void writeDump(SyncedOutput.Content content, BooleanSupplier cancelled, boolean logIsComplete)
      throws IOException {
    claim();
    Path temporary = root.resolve("temp-" + dump.getFileName());
    SyncedOutput.writeFile(disk, temporary, content, cancelled);
    disk.rename(temporary, dump);
    disk.syncDirectory(root);
    log.noteSnapshot(logIsComplete);
  }
}
