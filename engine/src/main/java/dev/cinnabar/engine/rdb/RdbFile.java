package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads an RDB file whose collections may be larger than the heap. Of a large one it holds a piece
 * at a time. A string is held whole, and so are a stream's groups.
 */
public final class RdbFile {
  /** Gets each part as it is read, which is before the checksum at the end has vouched for it. */
  public interface Listener {
    /**
     * A key, expired or not.
     *
     * @param deadline Unix milliseconds, or 0 for none
     * @param last the value, or its last piece. That of a stream has its counters and groups
     * @param pieces all of the value, if {@code last} is not
     */
    void key(int database, byte[] key, long deadline, Value last, @Nullable Pieces pieces);

    /** The source of a function library. */
    default void library(byte[] source) {}
  }

  /**
   * A large collection, which any thread may read from the file again. Each time it is cut anew.
   */
  public interface Pieces {
    /** Lends the pieces in order. A failure to read is an {@link UncheckedIOException}. */
    void forEach(Consumer<Value> taker);
  }

  private final Layout layout = new Layout(new Random());
  private final Path path;
  private final long pieceBytes;

  public RdbFile(Path path, long pieceBytes) {
    this.path = path;
    this.pieceBytes = pieceBytes;
  }

  /**
   * Gives the offset at which the snapshot ends, and reads nothing that follows it.
   *
   * @throws RdbException if the file is damaged, or holds what Cinnabar cannot load
   */
  public long read(Listener listener) throws IOException {
    try (InputStream source = Files.newInputStream(path)) {
      RdbInput in = new RdbInput(source, needed -> {});
      Records.read(in, new Reading(in, listener), true);
      return in.offset();
    }
  }

  private void readAgain(long offset, Encoding encoding, Consumer<Value> taker) {
    try (InputStream source = Files.newInputStream(path)) {
      source.skipNBytes(offset);
      RdbInput in = new RdbInput(source, needed -> {});
      taker.accept(new ValueReader(in, layout, new Spill(pieceBytes, taker)).read(encoding));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + path + " again: " + e.getMessage(), e);
    }
  }

  private final class Reading implements Records.Contents {
    private final RdbInput in;
    private final Listener listener;
    private final ValueReader values;
    private boolean spilled;

    Reading(RdbInput in, Listener listener) {
      this.in = in;
      this.listener = listener;
      values = new ValueReader(in, layout, new Spill(pieceBytes, piece -> spilled = true));
    }

    @Override
    public void readKey(int database, Encoding encoding, long deadline, Usage usage)
        throws IOException {
      byte[] key = in.key();
      long offset = in.offset();
      spilled = false;
      Value last = values.read(encoding);
      Pieces pieces = spilled ? taker -> readAgain(offset, encoding, taker) : null;
      listener.key(database, key, deadline, last, pieces);
    }

    @Override
    public void readLibrary() throws IOException {
      listener.library(in.string());
    }
  }
}
