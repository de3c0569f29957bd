package dev.cinnabar.engine.storage;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.storage.Backlog.Position;
import dev.cinnabar.engine.storage.StorageSettings.Fsync;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.Threads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@link Backlog} to the log by group commit.
 *
 * <p>All that the engine submits while one group is being written joins the next, which costs one
 * write, one sync and one wake-up however many clients it holds. A group's future completes when it
 * is as durable as {@code appendfsync} asks, and never before it has reached the operating system.
 * With {@code everysec} a second thread syncs, so that replies do not wait for it. After a failure
 * the writer keeps what is unwritten and stands still until it is told to {@link #retry}. It never
 * needs the engine's lock, so the engine may wait for it.
 */
final class LogWriter {
  private static final int BUFFER_BYTES = 4 * Backlog.CHUNK_BYTES;
  private static final long MAX_UNWRITTEN_BYTES = 32L << 20;
  private static final int UNWRITTEN_SHARE_OF_BUDGET = 32;
  private static final long SYNC_EVERY_NANOS = 1_000_000_000L;

  /** Units that share a commit. */
  private static final class Group {
    final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
    Position end;
    boolean mustSync;
    boolean open = true;
    @Nullable LogFile nextFile;

    Group(Position end) {
      this.end = end;
    }
  }

  private final Backlog backlog;
  private final StorageSettings settings;
  private final EngineClock clock;
  private final Runnable onFailure;
  private final long unwrittenLimit;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
  private final Threads threads = new Threads("cinnabar-log");
  private final Thread syncer = threads.newThread(this::syncEverySecond);
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition work = lock.newCondition();
  private final Condition progress = lock.newCondition();
  private final Deque<Group> queue = new ArrayDeque<>();
  private boolean writing;
  private volatile LogFile file;
  private volatile Position written;
  private volatile @Nullable Throwable failure;
  private volatile boolean closing;

  LogWriter(
      Core core, StorageSettings settings, Backlog backlog, LogFile file, Runnable onFailure) {
    this.backlog = backlog;
    this.settings = settings;
    this.file = file;
    this.onFailure = onFailure;
    clock = core.clock();
    unwrittenLimit =
        Math.min(MAX_UNWRITTEN_BYTES, core.budget().ceiling() / UNWRITTEN_SHARE_OF_BUDGET);
    written = backlog.end();
  }

  void start() {
    threads.newThread(this::writeGroups).start();
    syncer.start();
  }

  /** Has all finished units written. Waits if the disk has fallen too far behind. */
  CompletableFuture<?> submit(boolean mustSync) {
    lock.lock();
    try {
      Group group = openGroup();
      group.mustSync |= mustSync;
      while (unwrittenBytes() > unwrittenLimit && failure == null) {
        progress.awaitUninterruptibly();
      }
      return group.done;
    } finally {
      lock.unlock();
    }
  }

  private Group openGroup() {
    Group group = queue.peekLast();
    if (group == null || !group.open) {
      group = new Group(backlog.end());
      queue.add(group);
      work.signal();
    } else {
      group.end = backlog.end();
    }
    return group;
  }

  /** Has the units that follow go into another file. */
  void switchTo(LogFile nextFile) {
    backlog.forgetDatabase();
    locked(
        () -> {
          Group group = openGroup();
          group.nextFile = nextFile;
          group.open = false;
        });
  }

  long unwrittenBytes() {
    return backlog.total() - written.total();
  }

  boolean isSynced() {
    return unwrittenBytes() == 0 && file.isSynced();
  }

  @Nullable Throwable failure() {
    return failure;
  }

  boolean hasFailedToSync() {
    return file.hasFailedToSync();
  }

  /** After a failure: fails the futures of all unwritten units, and lends those units. */
  List<ByteBuffer> abandon() {
    locked(
        () -> {
          while (writing) {
            progress.awaitUninterruptibly();
          }
        });
    failWaiting();
    return Backlog.between(written, backlog.end());
  }

  private void failWaiting() {
    List<Group> groups = new ArrayList<>();
    locked(
        () -> {
          groups.addAll(queue);
          groups.forEach(group -> group.open = false);
        });
    groups.forEach(group -> group.done.completeExceptionally(requireNonNull(failure)));
  }

  /** Tries the unwritten units again. The future completes if they all become durable. */
  CompletableFuture<?> retry() {
    CompletableFuture<?> done = submit(true);
    locked(
        () -> {
          failure = null;
          work.signal();
        });
    return done;
  }

  /** Writes and syncs all finished units if it can, and waits until its threads have ended. */
  void close() {
    locked(
        () -> {
          openGroup().mustSync = true;
          closing = true;
          work.signal();
        });
    LockSupport.unpark(syncer);
    threads.join();
    failWaiting();
  }

  private void writeGroups() {
    for (Group group = take(); group != null; group = take()) {
      try {
        write(group);
        locked(this::finishFirst);
        group.done.complete(null);
      } catch (IOException | RuntimeException | Error e) {
        fail(e);
        locked(this::stopWriting);
      }
    }
    syncUnlessFailed();
    file.close();
    queue.stream().map(group -> group.nextFile).filter(Objects::nonNull).forEach(LogFile::close);
  }

  private @Nullable Group take() {
    lock.lock();
    try {
      while ((queue.isEmpty() || failure != null) && !closing) {
        work.awaitUninterruptibly();
      }
      Group group = failure == null ? queue.peek() : null;
      if (group != null) {
        group.open = false;
        writing = true;
      }
      return group;
    } finally {
      lock.unlock();
    }
  }

  private void write(Group group) throws IOException {
    if (group.end.total() > written.total()) {
      long timestamp = settings.timestamps.get() ? clock.millis() / 1000 : LogFile.NO_TIMESTAMP;
      file.commit(Backlog.between(written, group.end), timestamp, buffer);
    }
    LogFile nextFile = group.nextFile;
    if (group.mustSync || nextFile != null || settings.fsync.get() == Fsync.ALWAYS) {
      file.sync();
    }
    if (nextFile != null) {
      file.close();
      file = nextFile;
    }
  }

  private void finishFirst() {
    Position end = queue.remove().end;
    backlog.recycle(written, end);
    written = end;
    stopWriting();
  }

  private void stopWriting() {
    writing = false;
    progress.signalAll();
  }

  private void syncEverySecond() {
    while (!closing) {
      LockSupport.parkNanos(SYNC_EVERY_NANOS);
      if (settings.fsync.get() != Fsync.NO) {
        syncUnlessFailed();
      }
    }
  }

  /** What was answered before a failed write is still owed its sync. */
  private void syncUnlessFailed() {
    try {
      if (!file.hasFailedToSync()) {
        file.sync();
      }
    } catch (IOException e) {
      fail(e);
    }
  }

  void fail(Throwable cause) {
    locked(
        () -> {
          failure = cause;
          progress.signalAll();
        });
    onFailure.run();
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }
}
