package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import java.util.Arrays;
import java.util.List;

/**
 * A command's arguments, read by position or in turn. Reading in turn starts after the command's
 * name, and running out is a syntax error. The arrays belong to the engine, so a handler may store
 * one.
 */
public class Arguments {
  private final byte[][] sent;
  private byte[][] args;
  private int position;

  Arguments(byte[][] args, int position) {
    this.sent = args;
    this.args = args;
    this.position = position;
  }

  public final byte[][] args() {
    return args;
  }

  /** As they were before any {@link #rewrite}. */
  public final byte[][] sent() {
    return sent;
  }

  /** How many there are, the command's name included. */
  public final int count() {
    return args.length;
  }

  public final byte[] arg(int index) {
    return args[index];
  }

  /** Replaces an argument for the journal, and for the next try if the command blocks. */
  public final void rewrite(int index, byte[] value) {
    args = args == sent ? sent.clone() : args;
    args[index] = value;
  }

  /** The position of the next argument. */
  public final int position() {
    return position;
  }

  public final void seek(int index) {
    position = index;
  }

  public final boolean hasNext() {
    return position < args.length;
  }

  public final int remaining() {
    return args.length - position;
  }

  public final byte[] next() {
    if (!hasNext()) {
      throw Errors.syntax();
    }
    return args[position++];
  }

  public final List<byte[]> next(int count) {
    if (count > remaining()) {
      throw Errors.syntax();
    }
    position += count;
    return Arrays.asList(args).subList(position - count, position);
  }

  public final List<byte[]> rest() {
    return next(remaining());
  }

  public final String nextText() {
    return Bytes.text(next());
  }

  /** Moves past the next argument if it is this word. */
  public final boolean take(String word) {
    return take(word, 0);
  }

  /** Moves past the next argument if it is this word and at least {@code values} more follow. */
  public final boolean take(String word, int values) {
    boolean found = remaining() > values && Bytes.isWord(args[position], word);
    position += found ? 1 : 0;
    return found;
  }

  /** A syntax error if any argument is left. */
  public final void expectEnd() {
    if (hasNext()) {
      throw Errors.syntax();
    }
  }

  public final long nextLong() {
    return toLong(next());
  }

  /** A long between two inclusive bounds. */
  public final long nextLong(long min, long max) {
    long value = nextLong();
    if (value < min || value > max) {
      throw Errors.outOfRange(min, max);
    }
    return value;
  }

  /** As {@link #nextLong(long, long)}, with one message for whatever is wrong. */
  public final long nextLong(long min, long max, String problem) {
    byte[] text = next();
    long value = Longs.parse(text);
    if (value < min || value > max || (value == Longs.INVALID && !Longs.isLong(text))) {
      throw Errors.error(problem);
    }
    return value;
  }

  /** A count that may be zero. */
  public final long nextCount() {
    return nextLong(0, Long.MAX_VALUE, "value is out of range, must be positive");
  }

  public final double nextDouble() {
    double value = Doubles.parse(next());
    if (Double.isNaN(value)) {
      throw Errors.notAFloat();
    }
    return value;
  }

  public final double nextDouble(String problem) {
    double value = Doubles.parse(next());
    if (Double.isNaN(value)) {
      throw Errors.error(problem);
    }
    return value;
  }

  public static long toLong(byte[] text) {
    long value = Longs.parse(text);
    if (value == Longs.INVALID && !Longs.isLong(text)) {
      throw Errors.notAnInteger();
    }
    return value;
  }
}
