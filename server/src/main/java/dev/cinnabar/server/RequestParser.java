package dev.cinnabar.server;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.engine.text.Words;
import java.util.Arrays;
import java.util.List;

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

  /**
   * The arrays of the command being read. Each read starts with a new holder, because under G1 a
   * store into an old object takes a memory fence, and there are several for each argument.
   */
  private static final class Pieces {
    byte[][] args;
    byte[] argument;

    /** Commands come in runs, and can share the array of their name. */
    byte[] lastName;

    Pieces(byte[][] args, byte[] argument, byte[] lastName) {
      this.args = args;
      this.argument = argument;
      this.lastName = lastName;
    }
  }

  /** The longest inline command or header. */
  static final int MAX_LINE = 64 * 1024;

  private static final int INCOMPLETE = -1;
  private static final int NO_ARGUMENT = -1;
  private static final int FIRST_ARGUMENTS = 64;
  private static final int LONGEST_NAME = 32;
  private static final int ARGUMENT_OVERHEAD = 32;
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 64;
  private static final byte[][] NO_COMMAND = {};

  private final Allowance allowance;
  private Pieces pieces = new Pieces(NO_COMMAND, Bytes.EMPTY, Bytes.EMPTY);
  private int argsExpected;
  private int argsRead;
  private int argumentLength = NO_ARGUMENT;

  /** Bytes of the argument so far, and then of the line end behind it. */
  private int argumentRead;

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
    pieces = new Pieces(pieces.args, pieces.argument, pieces.lastName);
    int at = 0;
    while (at < end) {
      int next;
      if (argumentLength != NO_ARGUMENT) {
        next = readArgument(input, at, end, commands);
      } else if (argsExpected > 0) {
        next = readArgumentHeader(input, at, end);
      } else if (input[at] == '*') {
        next = readArrayHeader(input, at, end);
      } else {
        next = readInline(input, at, end, commands);
      }
      if (next == INCOMPLETE) {
        break;
      }
      at = next;
    }
    hold(heldBytes + pieces.argument.length + (end - at));
    return at;
  }

  private int readArrayHeader(byte[] input, int at, int end) throws ProtocolException {
    int next = readHeader(input, at, end, "too big mbulk count string");
    if (next != INCOMPLETE) {
      if (header == Longs.INVALID || header > Integer.MAX_VALUE) {
        throw ProtocolException.malformed("invalid multibulk length");
      }
      if (header > 0) {
        argsExpected = (int) header;
        pieces.args = new byte[Math.min(argsExpected, FIRST_ARGUMENTS)][];
      }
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

  private int readArgument(byte[] input, int at, int end, List<byte[][]> commands)
      throws ProtocolException {
    int taken = Math.min(end - at, argumentLength + 2 - argumentRead);
    int content = Math.min(taken, argumentLength - argumentRead);
    if (argumentRead == 0) {
      boolean sameName =
          argsRead == 0
              && content == pieces.lastName.length
              && Bytes.same(input, at, pieces.lastName, 0, content);
      pieces.argument = sameName ? pieces.lastName : Arrays.copyOfRange(input, at, at + content);
    } else if (content > 0) {
      makeRoom(argumentRead + content);
      System.arraycopy(input, at, pieces.argument, argumentRead, content);
    }
    argumentRead += taken;
    if (argumentRead == argumentLength + 2) {
      finishArgument(commands);
    }
    return at + taken;
  }

  private void makeRoom(int needed) throws ProtocolException {
    if (needed > pieces.argument.length) {
      int capacity = (int) Math.min(argumentLength, Math.max(needed, 2L * pieces.argument.length));
      hold(heldBytes + pieces.argument.length + capacity);
      try {
        pieces.argument = Arrays.copyOf(pieces.argument, capacity);
      } catch (OutOfMemoryError noSingleBlockThatLarge) {
        throw ProtocolException.tooLarge();
      }
    }
  }

  private void finishArgument(List<byte[][]> commands) {
    if (argsRead == pieces.args.length) {
      pieces.args = Arrays.copyOf(pieces.args, (int) Math.min(argsExpected, 2L * argsRead));
    }
    if (argsRead == 0 && argumentLength <= LONGEST_NAME) {
      pieces.lastName = pieces.argument;
    }
    pieces.args[argsRead++] = pieces.argument;
    heldBytes += argumentLength + ARGUMENT_OVERHEAD;
    pieces.argument = Bytes.EMPTY;
    argumentLength = NO_ARGUMENT;
    argumentRead = 0;
    if (argsRead == argsExpected) {
      commands.add(pieces.args);
      pieces.args = NO_COMMAND;
      argsExpected = 0;
      argsRead = 0;
      heldBytes = 0;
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
