package dev.cinnabar.engine.storage;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.text.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The end of a file of the log, from the first unit that could not be read whole.
 *
 * @param start where that unit begins
 * @param faultOffset where reading failed, which is the file's size if it ended too soon
 */
record Tail(Path file, long start, long faultOffset, @Nullable String problem) {
  /**
   * Whether a crash explains it: the file stops there, perhaps with the zeros that a file system
   * shows for blocks that it never got. A damaged length also runs past the end, but then a commit
   * line follows. Such a line names its own offset, which tells it from a copy inside a value.
   */
  boolean isTorn(Disk disk) throws IOException {
    try (InputStream in = new BufferedInputStream(disk.read(file))) {
      in.skipNBytes(start);
      long offset = start;
      for (int next = in.read(); next >= 0; next = in.read(), offset++) {
        if ((offset >= faultOffset && next != 0) || (next == '#' && isCommitLine(in, offset))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isCommitLine(InputStream in, long offset) throws IOException {
    byte[] sample = Annotations.line(Annotations.commit(offset, 0));
    in.mark(sample.length);
    String line = "#" + Bytes.text(in.readNBytes(sample.length - 1));
    in.reset();
    return line.startsWith(Annotations.commitAt(offset)) && line.endsWith("\r\n");
  }

  StorageException asDamage() {
    return StorageException.unreadable(file, start, problem + " (at offset " + faultOffset + ")");
  }

  /** Cuts it off, and gives the file in which it is kept. */
  Path cutOff(Disk disk) throws IOException {
    Path kept = file.resolveSibling(file.getFileName() + ".torn-" + start);
    for (int copy = 2; disk.exists(kept); copy++) {
      kept = file.resolveSibling(file.getFileName() + ".torn-" + start + "-" + copy);
    }
    try (InputStream in = disk.read(file)) {
      in.skipNBytes(start);
      SyncedOutput.writeFile(disk, kept, in::transferTo);
    }
    disk.syncDirectory(requireNonNull(file.getParent()));
    try (Disk.Sink sink = disk.append(file)) {
      sink.truncate(start);
      sink.sync();
    }
    return kept;
  }
}
