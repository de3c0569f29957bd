package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * A connection that shows replies exactly as they were sent. An argument is a {@code byte[]}, or
 * anything else by its {@code toString}, one byte per char.
 */
public interface Wire extends AutoCloseable {
  /** Sends a command without waiting for its reply. */
  void send(Object... args);

  /** Waits for the next reply or pushed message. */
  Resp read();

  default Resp call(Object... args) {
    send(args);
    return read();
  }

  /** Runs a command whose arguments have no spaces, and gives the reply's short form. */
  default String run(String line) {
    return call(words(line)).toString();
  }

  @Override
  void close();

  static Object[] words(String line) {
    return line.split(" ", -1);
  }

  static byte[][] encode(Object... args) {
    return Arrays.stream(args)
        .map(arg -> arg instanceof byte[] raw ? raw.clone() : arg.toString().getBytes(ISO_8859_1))
        .toArray(byte[][]::new);
  }
}
