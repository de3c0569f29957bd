package dev.cinnabar.engine.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An incremental file that is being appended to, a commit at a time. */
final class LogFile implements Closeable {
  static final long NO_TIMESTAMP = 0;

  private final Manifest.Part part;
  private final Disk.Sink sink;
  private final CRC32C checksum = new CRC32C();
  private boolean opened;
  private boolean torn;
  private long lastTimestamp;
  private volatile long size;
  private volatile long syncedSize;
  private boolean closed;
  private @Nullable IOException syncFailure;

  LogFile(Manifest.Part part, Disk.Sink sink, long size) {
    this.part = part;
    this.sink = sink;
    this.size = size;
    syncedSize = size;
  }

  Manifest.Part part() {
    return part;
  }

  long size() {
    return size;
  }

  boolean isSynced() {
    return syncedSize == size;
  }

  /**
   * Appends a commit, in one write if it fits the native buffer. It may be tried again after a
   * failure, and then first takes back what was written of it.
   */
  void commit(List<ByteBuffer> commands, long timestamp, ByteBuffer buffer) throws IOException {
    if (torn) {
      sink.truncate(size);
    }
    torn = true;
    buffer.clear();
    checksum.reset();
    long end = size;
    if (!opened) {
      end += put(ByteBuffer.wrap(Annotations.opening()), buffer);
    }
    if (timestamp > lastTimestamp) {
      end += putSummed(ByteBuffer.wrap(Annotations.timestamp(timestamp)), buffer);
    }
    for (ByteBuffer slice : commands) {
      end += putSummed(slice, buffer);
    }
    String ending = Annotations.commit(end, (int) checksum.getValue());
    end += put(ByteBuffer.wrap(Annotations.line(ending)), buffer);
    sink.write(buffer.flip());
    torn = false;
    opened = true;
    lastTimestamp = timestamp;
    size = end;
  }

  private int putSummed(ByteBuffer slice, ByteBuffer buffer) throws IOException {
    checksum.update(slice.duplicate());
    return put(slice, buffer);
  }

  private int put(ByteBuffer slice, ByteBuffer buffer) throws IOException {
    int length = slice.remaining();
    if (length > buffer.remaining()) {
      sink.write(buffer.flip());
      buffer.clear();
    }
    buffer.put(slice);
    return length;
  }

  /**
   * Any thread may sync. A failure lasts: the system may have dropped the pages that it could not
   * write, and a second sync would then succeed without them.
   */
  synchronized void sync() throws IOException {
    long target = size;
    if (syncFailure == null && syncedSize < target && !closed) {
      try {
        sink.sync();
        syncedSize = target;
      } catch (IOException e) {
        syncFailure = e;
      }
    }
    if (syncFailure != null) {
      throw syncFailure;
    }
  }

  synchronized boolean hasFailedToSync() {
    return syncFailure != null;
  }

  /** All that matters was synced before, or is known to be lost. */
  @Override
  public synchronized void close() {
    closed = true;
    try (sink) {
      if (torn) {
        sink.truncate(size);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(LogFile.class)
          .warn("Cannot close {}: {}", part.name(), StorageException.reason(e));
    }
  }
}
