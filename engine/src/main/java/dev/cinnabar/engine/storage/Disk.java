package dev.cinnabar.engine.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that storage asks of a file system. Neither a file's content nor its name is safe from a
 * power loss until it has been synced; tests hold storage to that with a simulated disk.
 */
interface Disk {
  /** A file that is open for appending. One thread may sync it while another writes. */
  interface Sink extends Closeable {
    void write(ByteBuffer bytes) throws IOException;

    void sync() throws IOException;

    void truncate(long size) throws IOException;
  }

  boolean exists(Path path);

  long size(Path file) throws IOException;

  FileTime modified(Path file) throws IOException;

  List<String> list(Path directory) throws IOException;

  InputStream read(Path file) throws IOException;

  /** Opens a file at its end. One that is missing is created, readable by its owner only. */
  Sink append(Path file) throws IOException;

  void createDirectory(Path directory) throws IOException;

  void syncDirectory(Path directory) throws IOException;

  /** Atomically, replacing what has the new name. */
  void rename(Path from, Path to) throws IOException;

  /** Does nothing if the file is missing. */
  void delete(Path file) throws IOException;

  /** Takes a lock that ends with the process at the latest, or gives null if another has it. */
  @Nullable Closeable tryLock(Path file) throws IOException;

  /** Opens a new, empty file in place of any that has the name. */
  default Sink create(Path file) throws IOException {
    delete(file);
    return append(file);
  }

  /** Creates a directory and its missing parents, durably. */
  default void createDirectories(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !exists(directory)) {
      createDirectories(parent);
      createDirectory(directory);
      syncDirectory(parent);
    }
  }
}
