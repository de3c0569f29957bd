package dev.cinnabar.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Runs commands in this process, on the caller's thread and with no socket. It is to an engine what
 * a connection is to Redis: it has its own database number, transaction and subscriptions. Threads
 * may share one, and then take turns. It needs no password.
 *
 * <pre>{@code
 * try (Session session = engine.session()) {
 *   session.call("ZADD", "game", 10, "ann");
 *   double score = session.call("ZSCORE", "game", "ann").asDouble();
 * }
 * }</pre>
 */
public final class Session implements AutoCloseable {
  private final LocalEndpoint endpoint;
  private final ReentrantLock turn = new ReentrantLock();

  Session(Core core, boolean declaredKeysOnly) {
    endpoint = new LocalEndpoint(core, declaredKeysOnly);
  }

  /**
   * Runs a command, and returns once what it wrote is as durable as the engine's settings ask. A
   * blocking command blocks; an interrupt ends its wait as a timeout would, and stays set. {@code
   * SUBSCRIBE} and its like give a null result, as their confirmations are {@link #poll messages}.
   *
   * @param command its name and arguments, each a {@code String} (sent as UTF-8), a {@code byte[]}
   *     or a number
   * @throws CommandException if the reply is an error
   * @throws IllegalStateException if the session or its engine is closed, or if the disk failed
   *     before the outcome was safe on it
   */
  public Result call(Object... command) {
    byte[][] args = encode(command);
    turn.lock();
    try {
      Object reply = endpoint.exchange(args);
      if (reply instanceof CommandException error) {
        throw error.thrownHere();
      }
      return new Result(reply);
    } finally {
      turn.unlock();
    }
  }

  /**
   * Runs commands in order, each as {@link #call} does, but waits for the disk once, at the end.
   * They are not atomic: other sessions' commands may come in between. An error reply stops
   * nothing, and is {@link Result#isError an element} of the list.
   *
   * @throws IllegalArgumentException if a command has a bad argument, and then none has run
   * @throws IllegalStateException as {@link #call} does, and then any of them may have run
   */
  public List<Result> callAll(List<Object[]> commands) {
    List<byte[][]> encoded = commands.stream().map(Session::encode).toList();
    turn.lock();
    try {
      return endpoint.exchangeAll(encoded);
    } finally {
      turn.unlock();
    }
  }

  /**
   * Waits for the next message: of a subscription, of client tracking or of {@code MONITOR}. A
   * session that leaves more than 32 MB of them unread is closed, as a connection would be.
   *
   * @throws IllegalStateException if the session is closed and all its messages have been read
   */
  public Optional<Result> poll(Duration timeout) throws InterruptedException {
    return Optional.ofNullable(endpoint.messages().poll(timeout)).map(Result::new);
  }

  private static byte[][] encode(Object[] command) {
    if (command.length == 0) {
      throw new IllegalArgumentException("A command needs at least its name");
    }
    byte[][] args = new byte[command.length][];
    for (int i = 0; i < args.length; i++) {
      args[i] = encode(command[i], i);
    }
    return args;
  }

  private static byte[] encode(Object arg, int index) {
    if (arg instanceof String text) {
      return text.getBytes(UTF_8);
    }
    if (arg instanceof byte[] bytes) {
      return bytes.clone();
    }
    if (arg instanceof Long || arg instanceof Integer) {
      return Longs.format(((Number) arg).longValue());
    }
    if (arg instanceof Double number && !number.isNaN()) {
      return Doubles.format(number);
    }
    if (arg instanceof Number || arg instanceof CharSequence) {
      return arg.toString().getBytes(UTF_8);
    }
    throw new IllegalArgumentException(
        "Argument %d is %s, but must be a String, a byte[] or a number"
            .formatted(index, arg == null ? "null" : "a " + arg.getClass().getName()));
  }

  /** Ends the session. A thread that is blocked in it gets an {@link IllegalStateException}. */
  @Override
  public void close() {
    endpoint.disconnect();
  }
}
