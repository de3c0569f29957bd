package dev.cinnabar.engine.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/**
 * Writes a whole file and syncs it as it goes. One large sync at the end would hold up the log's
 * own, and with it every client.
 */
final class SyncedOutput extends OutputStream {
  /** Writes a file's content. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int SYNC_EVERY_BYTES = 4 << 20;

  private final Disk.Sink sink;
  private final BooleanSupplier cancelled;
  private long unsynced;

  private SyncedOutput(Disk.Sink sink, BooleanSupplier cancelled) {
    this.sink = sink;
    this.cancelled = cancelled;
  }

  static void writeFile(Disk disk, Path file, Content content) throws IOException {
    writeFile(disk, file, content, () -> false);
  }

  /** Leaves no file behind if it fails or is cancelled. */
  static void writeFile(Disk disk, Path file, Content content, BooleanSupplier cancelled)
      throws IOException {
    boolean written = false;
    try (Disk.Sink sink = disk.create(file)) {
      OutputStream out = new BufferedOutputStream(new SyncedOutput(sink, cancelled), BUFFER_BYTES);
      content.writeTo(out);
      out.flush();
      sink.sync();
      written = true;
    } finally {
      if (!written) {
        disk.delete(file);
      }
    }
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  /** In slices, as a channel copies all that it is given into a native buffer that it keeps. */
  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (cancelled.getAsBoolean()) {
        throw new IOException("it was cancelled");
      }
      int slice = Math.min(length - done, BUFFER_BYTES);
      sink.write(ByteBuffer.wrap(bytes, offset + done, slice));
      done += slice;
      unsynced += slice;
      if (unsynced >= SYNC_EVERY_BYTES) {
        sink.sync();
        unsynced = 0;
      }
    }
  }
}
