package dev.cinnabar.cli.tool;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.storage.DataFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A data directory that is read and not changed, and that no engine can open meanwhile. */
public final class FrozenDirectory implements AutoCloseable {
  /** Whoever wrote it may have had more than the usual 16. */
  private static final String DATABASES = "1024";

  private final DataFiles files;
  private final @Nullable FileChannel lock;
  private final List<String> remarks = new ArrayList<>();

  public FrozenDirectory(Path root) throws IOException {
    files = new DataFiles(root);
    lock = Files.exists(files.lock()) ? FileChannel.open(files.lock()) : null;
    if (lock != null && !share(lock)) {
      lock.close();
      throw new IllegalStateException(
          root + " is in use by an engine. Stop it, or give its server's URI");
    }
  }

  public static void requireData(Path root) {
    if (!new DataFiles(root).exist()) {
      throw new IllegalArgumentException(
          root.toAbsolutePath() + " is no data directory: it has no appendonlydir or dump.rdb");
    }
  }

  private static boolean share(FileChannel lock) throws IOException {
    try {
      return lock.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  /** An engine with what {@code file:} would show, but which writes no file. */
  public Engine load() throws IOException {
    Engine.Builder engine =
        Engine.builder()
            .directory(files.root())
            .set("appendonly", "no")
            .set("save", "")
            .set("databases", DATABASES);
    if (Files.exists(files.snapshot()) && files.logOutranksSnapshot()) {
      // With its log off, an engine goes by the files' times, which a copy may have changed.
      engine.set("dbfilename", "no-snapshot");
      remarks.add("The log was read, and not " + files.snapshot() + ".");
    }
    return engine.start();
  }

  /** The files and directories that hold its data, if they exist. */
  public List<Path> contents() {
    return List.of(files.snapshot(), files.logDirectory(), files.singleFileLog());
  }

  public List<String> remarks() {
    return remarks;
  }

  @Override
  public void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }
}
