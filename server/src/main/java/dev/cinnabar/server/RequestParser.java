package dev.cinnabar.server;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.engine.text.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a connection's bytes into commands, RESP arrays or inline, however the bytes are cut into
 * reads. A stated length is never taken on trust: what is allocated grows with what has arrived.
 */
final class RequestParser {
  /** What the parser may hold. */
  interface Allowance {
    long maxArgumentBytes();

    /** Asks to hold this many bytes of an unfinished command, in place of the last amount. */
    boolean hold(long bytes);
  }

  /** The longest inline command or header. */
  static final int MAX_LINE = 64 * 1024;

  private static final int INCOMPLETE = -1;
  private static final int LINE_END = 2;
  private static final int FIRST_ARGUMENTS = 64;
  private static final int ARGUMENT_OVERHEAD = 32;
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 64;

  private final Allowance allowance;

  /** The arguments so far of a command that the last bytes left unfinished. */
  private byte @Nullable [][] unfinished;

  private int argsExpected;
  private int argsRead;
  private int argumentLength;

  /** What is still to come of the argument being read, and of the line end behind it. */
  private int missing;

  private long heldBytes;
  private long header;

  RequestParser(Allowance allowance) {
    this.allowance = allowance;
  }

  /**
   * Adds the finished commands to a list, and returns how many bytes it has used. The rest is the
   * start of a line, and must come again in front of the next bytes.
   */
  int parse(byte[] input, int end, List<byte[][]> commands) throws ProtocolException {
    int at = 0;
    while (at < end) {
      int next =
          unfinished != null || input[at] == '*'
              ? readArray(input, at, end, commands)
              : readInline(input, at, end, commands);
      if (next == INCOMPLETE) {
        break;
      }
      at = next;
    }
    hold(heldBytes + (end - at));
    return at;
  }

  private int readArray(byte[] input, int from, int end, List<byte[][]> commands)
      throws ProtocolException {
    byte[][] args = unfinished;
    int at = from;
    if (args == null) {
      at = readArrayHeader(input, at, end);
      if (at == INCOMPLETE || argsExpected == 0) {
        return at;
      }
      args = new byte[Math.min(argsExpected, FIRST_ARGUMENTS)][];
    }
    while (argsRead < argsExpected && at < end) {
      if (missing > 0) {
        args[argsRead] = extend(args[argsRead], input, at, end);
      } else {
        int start = readArgumentHeader(input, at, end);
        if (start == INCOMPLETE) {
          break;
        }
        if (argsRead == args.length) {
          args = Arrays.copyOf(args, (int) Math.min(argsExpected, 2L * argsRead));
        }
        args[argsRead] = begin(input, start, end, commands);
        at = start;
      }
      int taken = Math.min(end - at, missing);
      at += taken;
      missing -= taken;
      argsRead += missing == 0 ? 1 : 0;
    }
    if (argsRead < argsExpected) {
      unfinished = args;
    } else {
      commands.add(args);
      unfinished = null;
      argsRead = 0;
      heldBytes = 0;
    }
    return at == from ? INCOMPLETE : at;
  }

  private int readArrayHeader(byte[] input, int at, int end) throws ProtocolException {
    int next = readHeader(input, at, end, "too big mbulk count string");
    if (next != INCOMPLETE) {
      if (header == Longs.INVALID || header > Integer.MAX_VALUE) {
        throw ProtocolException.malformed("invalid multibulk length");
      }
      argsExpected = (int) Math.max(0, header);
    }
    return next;
  }

  private int readArgumentHeader(byte[] input, int at, int end) throws ProtocolException {
    int next = readHeader(input, at, end, "too big bulk count string");
    if (next != INCOMPLETE) {
      if (input[at] != '$') {
        throw ProtocolException.malformed("expected '$', got '" + (char) (input[at] & 0xff) + "'");
      }
      if (header < 0 || (header > MAX_LINE && header > largestArgument())) {
        throw ProtocolException.malformed("invalid bulk length");
      }
      argumentLength = (int) header;
      missing = argumentLength + LINE_END;
    }
    return next;
  }

  private long largestArgument() {
    return Math.min(MAX_ARRAY, allowance.maxArgumentBytes());
  }

  /** Reads the number after a type byte into {@link #header}. */
  private int readHeader(byte[] input, int at, int end, String tooLong) throws ProtocolException {
    // Nearly every header has one digit or two.
    if (end - at > 4 && input[at + 1] > '0' && input[at + 1] <= '9') {
      int first = input[at + 1] - '0';
      int second = input[at + 2] - '0';
      if (input[at + 2] == '\r') {
        header = first;
        return at + 4;
      }
      if (input[at + 3] == '\r' && second >= 0 && second <= 9) {
        header = 10L * first + second;
        return at + 5;
      }
    }
    int lineEnd = find('\r', input, at, end, tooLong);
    if (lineEnd == INCOMPLETE || lineEnd + 1 == end) {
      return INCOMPLETE;
    }
    header = Longs.parse(input, at + 1, Math.max(0, lineEnd - at - 1));
    return lineEnd + 2;
  }

  private static int find(char wanted, byte[] input, int at, int end, String tooLong)
      throws ProtocolException {
    int position = at;
    while (position < end && input[position] != wanted) {
      position++;
    }
    if (position - at > MAX_LINE) {
      throw ProtocolException.malformed(tooLong);
    }
    return position == end ? INCOMPLETE : position;
  }

  /** What has arrived of an argument. Commands come in runs, which share the array of the name. */
  private byte[] begin(byte[] input, int at, int end, List<byte[][]> commands) {
    int length = Math.min(argumentLength, end - at);
    heldBytes += length + ARGUMENT_OVERHEAD;
    if (argsRead == 0 && length == argumentLength && !commands.isEmpty()) {
      byte[] lastName = commands.get(commands.size() - 1)[0];
      if (lastName.length == length && Bytes.same(input, at, lastName, 0, length)) {
        return lastName;
      }
    }
    return Bytes.copy(input, at, length);
  }

  /** Adds what has arrived of an argument to what came of it before. */
  private byte[] extend(byte[] argument, byte[] input, int at, int end) throws ProtocolException {
    int length = Math.min(missing - LINE_END, end - at);
    if (length <= 0) {
      return argument;
    }
    int filled = argumentLength - (missing - LINE_END);
    byte[] extended =
        filled + length > argument.length ? grow(argument, filled + length) : argument;
    System.arraycopy(input, at, extended, filled, length);
    return extended;
  }

  private byte[] grow(byte[] argument, int needed) throws ProtocolException {
    int capacity = (int) Math.min(argumentLength, Math.max(needed, 2L * argument.length));
    hold(heldBytes + capacity);
    heldBytes += capacity - argument.length;
    try {
      return Arrays.copyOf(argument, capacity);
    } catch (OutOfMemoryError noSingleBlockThatLarge) {
      throw ProtocolException.tooLarge();
    }
  }

  private static int readInline(byte[] input, int at, int end, List<byte[][]> commands)
      throws ProtocolException {
    int lineEnd = find('\n', input, at, end, "too big inline request");
    if (lineEnd == INCOMPLETE) {
      return INCOMPLETE;
    }
    List<byte[]> words = Words.split(input, at, lineEnd);
    if (words == null) {
      throw ProtocolException.malformed("unbalanced quotes in request");
    }
    if (!words.isEmpty()) {
      commands.add(words.toArray(byte[][]::new));
    }
    return lineEnd + 1;
  }

  private void hold(long bytes) throws ProtocolException {
    if (!allowance.hold(bytes)) {
      throw ProtocolException.tooLarge();
    }
  }
}
