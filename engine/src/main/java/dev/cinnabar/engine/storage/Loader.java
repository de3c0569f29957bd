package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.rdb.RdbException;
import dev.cinnabar.engine.rdb.RdbLoader;
import dev.cinnabar.engine.text.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills a new engine from its directory, on the file thread while the starting thread holds the
 * lock. It changes no file until all have been read.
 */
final class Loader {
  /** Where the data came from. */
  enum Source {
    NOTHING,
    SNAPSHOT,
    LOG,
    SINGLE_FILE_LOG
  }

  private static final Logger LOG = LoggerFactory.getLogger(Loader.class);
  private static final byte[] RDB_MAGIC = Bytes.of("REDIS");
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int MEGABYTE = 1 << 20;

  private final Core core;
  private final StorageSettings settings;
  private final DataDirectory directory;
  private final Disk disk;

  Loader(Core core, StorageSettings settings, DataDirectory directory) {
    this.core = core;
    this.settings = settings;
    this.directory = directory;
    disk = directory.disk();
  }

  Source load() throws IOException {
    LogDirectory log = directory.log();
    log.requireNoOrphans();
    Manifest manifest = log.manifest();
    boolean multiPart = !manifest.equals(Manifest.EMPTY);
    List<Path> files =
        multiPart ? log.files(manifest) : Stream.of(log.singleFile()).filter(disk::exists).toList();
    for (Path file : files) {
      if (!disk.exists(file)) {
        throw new StorageException(
            "%s is missing, but %s lists it".formatted(file, log.manifestFile()));
      }
    }
    if (disk.exists(directory.dump()) && (files.isEmpty() || isSnapshotNewer(manifest, files))) {
      loadRdb(directory.dump(), List.of());
      return Source.SNAPSHOT;
    }
    if (files.isEmpty()) {
      return Source.NOTHING;
    }
    loadLog(files, manifest.base() == null || manifest.increments().isEmpty() ? 0 : 1);
    return multiPart ? Source.LOG : Source.SINGLE_FILE_LOG;
  }

  /** Times of files do not survive every copy, so they never overrule a log that is switched on. */
  private boolean isSnapshotNewer(Manifest manifest, List<Path> files) throws IOException {
    Path dump = directory.dump();
    if (manifest.supersededAt() == directory.log().size(manifest)) {
      LOG.info("Loading {}, which was saved after the log had been switched off", dump);
      return true;
    }
    FileTime saved = disk.modified(dump);
    Path manifestFile = directory.log().manifestFile();
    for (Path file : Stream.concat(files.stream(), Stream.of(manifestFile)).toList()) {
      if (disk.exists(file) && disk.modified(file).compareTo(saved) >= 0) {
        return false;
      }
    }
    if (settings.appendOnly.get()) {
      LOG.warn(
          "{} was written after the log, but the log is loaded as appendonly is on. If the"
              + " snapshot is the newer, move the log away and restart",
          dump);
      return false;
    }
    LOG.warn("Loading {} and not the log, which was written before it, as appendonly is off", dump);
    return true;
  }

  private void loadLog(List<Path> files, int firstAppended) throws IOException {
    if (!settings.appendOnly.get()) {
      LOG.warn(
          "appendonly is off, but the newest data in {} is in the log. Loading that",
          directory.root());
    }
    core.keyspace().setLoading(true);
    try {
      for (int i = 0; i < files.size(); i++) {
        List<Path> later = files.subList(i + 1, files.size());
        Tail tail = loadPart(files.get(i), later);
        if (tail != null) {
          dropIfTorn(tail, later, i >= firstAppended);
        }
      }
    } finally {
      core.keyspace().setLoading(false);
    }
  }

  private @Nullable Tail loadPart(Path file, List<Path> later) throws IOException {
    long start = startsWithRdb(file) ? loadRdb(file, later) : 0;
    long size = disk.size(file);
    long usedBefore = core.keyspace().memory();
    try (InputStream in = disk.read(file)) {
      in.skipNBytes(start);
      return new Replay(core, file).run(new LogReader(in, start, size));
    } catch (Replay.OverBudget full) {
      long used = core.keyspace().memory();
      double perByte = (double) (used - usedBefore) / Math.max(1, full.offset - start);
      long unread = size - full.offset + sizeOf(later);
      long rest = full.offset - start < unread / 1000 ? unread : (long) (perByte * unread);
      throw tooLarge(Math.max(used + rest, core.budget().ceiling() + MEGABYTE));
    }
  }

  private boolean startsWithRdb(Path file) throws IOException {
    try (InputStream in = disk.read(file)) {
      return Arrays.equals(in.readNBytes(RDB_MAGIC.length), RDB_MAGIC);
    }
  }

  private long loadRdb(Path file, List<Path> later) throws IOException {
    try (InputStream in = new BufferedInputStream(disk.read(file), BUFFER_BYTES)) {
      try {
        return RdbLoader.load(core, in);
      } catch (CommandException overBudget) {
        throw tooLarge(heapNeeded(file) + sizeOf(later));
      }
    } catch (RdbException e) {
      throw StorageException.unreadable(file, e.offset(), e.getMessage());
    }
  }

  private long heapNeeded(Path file) throws IOException {
    core.keyspace().flush(core.keyspace().databases());
    core.publishMemory();
    try (InputStream in = new BufferedInputStream(disk.read(file), BUFFER_BYTES)) {
      return RdbLoader.heapNeeded(in);
    }
  }

  private long sizeOf(List<Path> files) throws IOException {
    long bytes = 0;
    for (Path file : files) {
      bytes += disk.size(file);
    }
    return bytes;
  }

  /** A heap that only just loaded the data would refuse every write, or evict. */
  private StorageException tooLarge(long needed) {
    return new StorageException(
        ("The data in %s needs about %d MB of heap, but the budget for all engines' data is %d MB."
                + " Start the JVM with -Xmx%dm or more. No file was changed")
            .formatted(
                directory.root(),
                needed / MEGABYTE + 1,
                core.budget().ceiling() / MEGABYTE,
                HeapBudget.heapMegabytesByDefault(needed)));
  }

  /** A crash can tear only the last increment that was written to. */
  private void dropIfTorn(Tail tail, List<Path> later, boolean wasAppendedTo) throws IOException {
    if (!wasAppendedTo || sizeOf(later) > 0 || !tail.isTorn(disk)) {
      throw tail.asDamage();
    }
    if (!settings.loadTruncated.get()) {
      throw StorageException.unreadable(
          tail.file(), tail.start(), "its end is torn. 'aof-load-truncated yes' would cut it off");
    }
    long length = disk.size(tail.file()) - tail.start();
    String fate = settings.appendOnly.get() ? "moved to " + tail.cutOff(disk) : "ignored";
    LOG.warn(
        "{} was torn by a crash: its last {} bytes, from offset {}, were {}",
        tail.file(),
        length,
        tail.start(),
        fate);
  }
}
