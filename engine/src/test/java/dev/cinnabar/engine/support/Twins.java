package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Sends each command to a new engine and to an emptied real Redis, and demands the same bytes. The
 * one standing relaxation is for Redis 7.0, which prints doubles with 17 digits.
 */
public final class Twins implements AutoCloseable {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+(\\.\\d+)?(e[-+]?\\d+)?");
  private static final int HISTORY = 20;
  private static final ServerProcess REDIS = ServerProcess.redis();

  /** False for Redis 7.0, which lacks some commands and answers a few others differently. */
  public static final boolean REDIS_IS_CURRENT = REDIS.isAtLeast(7, 4);

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(REDIS::close));
  }

  private final Engine engine = Engine.builder().seed(1).start();
  private final Wire ours = new EngineWire(engine);
  private final Wire theirs = REDIS.connect();
  private final Deque<String> history = new ArrayDeque<>();
  private final Map<String, String> redisDefaults = new HashMap<>();

  public Twins(int protocol) {
    theirs.call("FLUSHALL");
    theirs.call("HELLO", protocol);
    ours.call("HELLO", protocol);
  }

  public Engine engine() {
    return engine;
  }

  /** The connection to the engine alone. */
  public Wire ours() {
    return ours;
  }

  /** The connection to Redis alone. */
  public Wire theirs() {
    return theirs;
  }

  /** Another connection to the same Redis. */
  public Wire connectToRedis() {
    return REDIS.connect();
  }

  /** Changes a setting on both, until they are closed. */
  public void configure(String name, Object value) {
    redisDefaults.putIfAbsent(name, theirs.call("CONFIG", "GET", name).get(1).text());
    assertThat(same("CONFIG", "SET", name, value)).hasToString("+OK");
  }

  /** Compares one command for each line. Arguments are separated by single spaces. */
  public void run(String lines) {
    lines.lines().filter(line -> !line.isBlank()).forEach(line -> same(Wire.words(line)));
  }

  public Resp same(Object... args) {
    return sameAfter(UnaryOperator.identity(), args);
  }

  /** For a reply whose order is not promised. Its elements move in groups of {@code width}. */
  public Resp sameInAnyOrder(int width, Object... args) {
    return sameAfter(reply -> reply.sorted(width), args);
  }

  /** Compares the replies once a relaxation has been applied to both. Gives the engine's. */
  public Resp sameAfter(UnaryOperator<Resp> relaxation, Object... args) {
    history.add(
        Arrays.stream(Wire.encode(args)).map(arg -> Bytes.text(arg, 80)).toList().toString());
    if (history.size() > HISTORY) {
      history.remove();
    }
    theirs.send(args);
    Resp actual = relaxation.apply(ours.call(args));
    Resp expected = relaxation.apply(theirs.read());
    if (!agree(actual, expected)) {
      throw new AssertionError(
          "After%n  %s%nRedis:  %s%nEngine: %s"
              .formatted(String.join("\n  ", history), expected, actual));
    }
    return actual;
  }

  /** Whether the engine's reply is Redis's, but for the standing relaxation. */
  public static boolean agree(Resp actual, Resp expected) {
    return actual.equals(expected) || (!REDIS_IS_CURRENT && sameButForDigits(actual, expected));
  }

  private static boolean sameButForDigits(Resp actual, Resp expected) {
    if (actual.type() != expected.type() || actual.items().size() != expected.items().size()) {
      return false;
    }
    for (int i = 0; i < actual.items().size(); i++) {
      if (!sameButForDigits(actual.get(i), expected.get(i))) {
        return false;
      }
    }
    return actual.text().equals(expected.text())
        || (actual.type() != ':'
            && DECIMAL.matcher(actual.text()).matches()
            && DECIMAL.matcher(expected.text()).matches()
            && Double.parseDouble(actual.text()) == Double.parseDouble(expected.text()));
  }

  @Override
  public void close() {
    theirs.call("RESET");
    redisDefaults.forEach((name, value) -> theirs.call("CONFIG", "SET", name, value));
    theirs.close();
    engine.close();
  }
}
