package dev.cinnabar.engine.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads the commands of one file of the log, and checks the {@link Annotations} between them. */
final class LogReader {
  /** Bytes that are no command, or the end of the file within one. */
  static final class Malformed extends IOException {
    private static final long serialVersionUID = 1L;

    /** Of the first byte that is wrong or missing. */
    final long offset;

    Malformed(long offset, String problem) {
      super(problem);
      this.offset = offset;
    }
  }

  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;
  private static final int ARGUMENTS_ON_TRUST = 1024;

  private final InputStream in;
  private final long size;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final CRC32C checksum = new CRC32C();
  private long bufferOffset;
  private int at;
  private int limit;
  private int summed;
  private long itemOffset;

  /** Reads a stream that stands at an offset of a file of the given size. */
  LogReader(InputStream in, long offset, long size) {
    this.in = in;
    this.size = size;
    bufferOffset = offset;
  }

  /** Where the command or annotation that was last begun starts. */
  long itemOffset() {
    return itemOffset;
  }

  private long offset() {
    return bufferOffset + at;
  }

  /** The next command, or null at the end. */
  byte @Nullable [][] next() throws IOException {
    for (itemOffset = offset(); itemOffset < size; itemOffset = offset()) {
      fillIfEmpty();
      if (buffer[at] != '#') {
        return readCommand();
      }
      readAnnotation();
    }
    return null;
  }

  /** A damaged count must not be allocated for, so a long command grows as it is read. */
  private byte[][] readCommand() throws IOException {
    int count = readLength('*');
    if (count == 0) {
      throw new Malformed(itemOffset, "a command is empty");
    }
    byte[][] command = new byte[Math.min(count, ARGUMENTS_ON_TRUST)][];
    for (int i = 0; i < count; i++) {
      if (i == command.length) {
        command = Arrays.copyOf(command, (int) Math.min(count, 2L * i));
      }
      command[i] = readArgument();
    }
    return command;
  }

  private byte[] readArgument() throws IOException {
    int length = readLength('$');
    if (length > size - offset()) {
      throw endsEarly();
    }
    byte[] argument = new byte[length];
    for (int done = 0; done < length; ) {
      fillIfEmpty();
      int slice = Math.min(length - done, limit - at);
      System.arraycopy(buffer, at, argument, done, slice);
      at += slice;
      done += slice;
    }
    expect(read(), '\r');
    expect(read(), '\n');
    return argument;
  }

  private int readLength(char type) throws IOException {
    expect(read(), type);
    long length = 0;
    int next = read();
    do {
      length = length * 10 + next - '0';
      if (next < '0' || next > '9' || length > MAX_LENGTH) {
        throw new Malformed(offset() - 1, "a length is damaged");
      }
      next = read();
    } while (next != '\r');
    expect(read(), '\n');
    return (int) length;
  }

  private void readAnnotation() throws IOException {
    sum();
    int expected = (int) checksum.getValue();
    String line = readLine();
    if (line.startsWith(Annotations.COMMIT)) {
      if (!line.equals(Annotations.commit(itemOffset, expected))) {
        throw new Malformed(itemOffset, "the commit that ends here fails its checksum");
      }
    } else if (!line.startsWith(Annotations.OPENING)) {
      return;
    } else if (!line.equals(Annotations.OPENING + Annotations.VERSION)) {
      throw new Malformed(itemOffset, "the log's version is unknown (" + line + ")");
    }
    summed = at;
    checksum.reset();
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = read(); next != '\r'; next = read()) {
      if (next < ' ' || line.length() == Annotations.MAX_LENGTH) {
        throw new Malformed(offset() - 1, "an annotation is damaged");
      }
      line.append((char) next);
    }
    expect(read(), '\n');
    return line.toString();
  }

  private void expect(int actual, char expected) throws Malformed {
    if (actual != expected) {
      throw new Malformed(
          offset() - 1, "the byte 0x%02x stands where 0x%02x must".formatted(actual, +expected));
    }
  }

  private int read() throws IOException {
    fillIfEmpty();
    return buffer[at++] & 0xff;
  }

  private void fillIfEmpty() throws IOException {
    if (at == limit) {
      fill();
    }
  }

  private void fill() throws IOException {
    sum();
    bufferOffset += limit;
    at = 0;
    summed = 0;
    limit = in.readNBytes(buffer, 0, buffer.length);
    if (limit == 0) {
      throw endsEarly();
    }
  }

  private void sum() {
    checksum.update(buffer, summed, at - summed);
    summed = at;
  }

  private Malformed endsEarly() {
    return new Malformed(size, "a command runs past the end of the file");
  }
}
