package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Tells an RDB file from the log of a Redis before 7, which starts with one. */
final class SnapshotEnd {
  private static final int MARKER = 0xff;
  private static final short CRLF = 0x0d0a;
  private static final String FIRST_HEADER_WITH_CHECKSUM = "REDIS0005";

  private SnapshotEnd() {}

  /**
   * Whether a file that starts with a sound RDB surely ends with it. One checksum in 65,536 ends as
   * a command does, and is doubted too.
   */
  static boolean endsTheFile(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      byte[] header = new byte[FIRST_HEADER_WITH_CHECKSUM.length()];
      file.readFully(header);
      boolean hasChecksum = Bytes.text(header).compareTo(FIRST_HEADER_WITH_CHECKSUM) >= 0;
      file.seek(file.length() - 1 - (hasChecksum ? Long.BYTES : 0));
      return file.read() == MARKER && (!hasChecksum || (short) file.readLong() != CRLF);
    }
  }
}
