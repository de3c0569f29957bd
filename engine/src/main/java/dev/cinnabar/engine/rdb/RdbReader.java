package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.io.InputStream;

/** Reads an RDB key by key. It needs no engine, and holds one value at a time. */
public final class RdbReader {
  /** Gets each part as it is read, which is before the checksum at the end has vouched for it. */
  public interface Listener {
    void key(StoredKey key) throws IOException;

    /** The source of a function library. */
    void library(byte[] source) throws IOException;

    /** Told what heap a large value is about to take. It may throw to end the reading. */
    default void reserve(long bytes) {}
  }

  private RdbReader() {}

  /**
   * Reads one RDB, and gives its length. It may take more than that from the stream.
   *
   * @param layout decides which values get their compact forms
   * @throws RdbException if the RDB is damaged, or holds what Cinnabar cannot load
   */
  public static long read(InputStream source, Layout layout, Listener listener) throws IOException {
    return read(source, layout, listener, true);
  }

  static long read(InputStream source, Layout layout, Listener listener, boolean verify)
      throws IOException {
    RdbInput in = new RdbInput(source, listener::reserve);
    ValueReader values = new ValueReader(in, layout);
    Records.Contents contents =
        new Records.Contents() {
          @Override
          public void readKey(int database, Encoding encoding, long deadline, Usage usage)
              throws IOException {
            byte[] key = in.key();
            Value value = values.read(encoding);
            listener.key(new StoredKey(database, key, value, deadline, usage, in.offset()));
          }

          @Override
          public void readLibrary() throws IOException {
            listener.library(in.string());
          }
        };
    Records.read(in, contents, verify);
    return in.offset();
  }
}
