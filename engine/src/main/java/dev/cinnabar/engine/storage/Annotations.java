package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.text.Bytes;
import java.util.HexFormat;

/**
 * The lines that Cinnabar adds to Redis's log, which Redis skips as it does all that start with
 * {@code #}. An engine writes {@code #CINNABAR 1} before it appends to a file, and ends each commit
 * with {@code #COMMIT offset checksum}. The offset is the line's own, and the checksum is the
 * CRC32C of all since the last such line of either kind. Commands that no commit line follows are
 * Redis's, or were never acknowledged.
 */
final class Annotations {
  static final String OPENING = "#CINNABAR ";
  static final String VERSION = "1";
  static final String COMMIT = "#COMMIT ";
  static final int MAX_LENGTH = 1024;

  private Annotations() {}

  static byte[] opening() {
    return line(OPENING + VERSION);
  }

  static String commitAt(long offset) {
    return COMMIT + offset + " ";
  }

  static String commit(long offset, int checksum) {
    return commitAt(offset) + HexFormat.of().toHexDigits(checksum);
  }

  /** Redis's own, for {@code aof-timestamp-enabled}. */
  static byte[] timestamp(long seconds) {
    return line("#TS:" + seconds);
  }

  static byte[] line(String text) {
    return Bytes.of(text + "\r\n");
  }
}
