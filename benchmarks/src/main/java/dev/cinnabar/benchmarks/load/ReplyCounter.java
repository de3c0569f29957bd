package dev.cinnabar.benchmarks.load;

/**
 * Counts the RESP2 replies of one connection, however reads split them, and allocates nothing. An
 * error at any depth throws, because a server that refuses work would otherwise look fast.
 */
final class ReplyCounter {
  private static final byte BETWEEN_VALUES = 0;

  private final StringBuilder error = new StringBuilder();
  private byte type = BETWEEN_VALUES;
  private long length;
  private boolean negative;
  private long bytesToSkip;

  /** Values that the current reply still lacks. Arrays add theirs, so nesting needs no stack. */
  private long missingValues = 1;

  private int replies;

  /** Takes the connection's next bytes, and tells how many replies end within them. */
  int count(byte[] bytes, int size) {
    replies = 0;
    int at = 0;
    while (at < size) {
      if (bytesToSkip > 0) {
        at += skip(size - at);
      } else if (type == BETWEEN_VALUES) {
        type = bytes[at++];
        length = 0;
        negative = false;
      } else {
        at = readLine(bytes, at, size);
      }
    }
    return replies;
  }

  private int skip(int available) {
    int skipped = (int) Math.min(bytesToSkip, available);
    bytesToSkip -= skipped;
    if (bytesToSkip == 0) {
      endValue();
    }
    return skipped;
  }

  private int readLine(byte[] bytes, int from, int size) {
    for (int at = from; at < size; at++) {
      byte next = bytes[at];
      if (next == '\n') {
        endLine();
        return at + 1;
      } else if (type == '-') {
        error.append((char) (next & 0xff));
      } else if (next == '-') {
        negative = true;
      } else if (next != '\r') {
        length = length * 10 + next - '0';
      }
    }
    return size;
  }

  private void endLine() {
    switch (type) {
      case '+', ':' -> endValue();
      case '$' -> {
        if (negative) {
          endValue();
        } else {
          bytesToSkip = length + 2;
        }
      }
      case '*' -> {
        missingValues += negative ? 0 : length;
        endValue();
      }
      case '-' -> throw new IllegalStateException("Error reply: " + error.toString().strip());
      default -> throw new IllegalStateException("Not RESP2: a value starts with byte " + type);
    }
  }

  private void endValue() {
    type = BETWEEN_VALUES;
    if (--missingValues == 0) {
      missingValues = 1;
      replies++;
    }
  }
}
