package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.engine.text.Longs;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** A raw command that is fit for a connection which many threads share. */
public final class Command {
  private static final Set<String> NEEDS_OWN_CONNECTION =
      Set.of(
          """
          MULTI EXEC DISCARD WATCH UNWATCH SELECT AUTH HELLO RESET QUIT MONITOR SYNC PSYNC ASKING
          READONLY READWRITE WAIT WAITAOF
          SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE
          BLPOP BRPOP BRPOPLPUSH BLMOVE BLMPOP BZMPOP BZPOPMIN BZPOPMAX
          """
              .split("\\s"));

  private static final byte[] PUBLISH = "PUBLISH".getBytes(UTF_8);

  private final byte[][] words;

  private Command(byte[][] words) {
    this.words = words;
  }

  /** Refuses a command that blocks, or that changes the state of its connection. */
  public static Command of(Object... words) {
    if (words.length == 0) {
      throw new IllegalArgumentException("A command needs at least its name");
    }
    Command command = new Command(encode(words));
    if (command.needsOwnConnection()) {
      throw new IllegalArgumentException(
          command + " needs a connection of its own, but Cinnabar shares them: use a step");
    }
    return command;
  }

  /** {@code PUBLISH}, which needs no check. */
  public static Command publish(String channel, byte[] message) {
    return new Command(new byte[][] {PUBLISH, channel.getBytes(UTF_8), message});
  }

  private boolean needsOwnConnection() {
    String name = word(0);
    return switch (name) {
      case "CLIENT" -> word(1).equals("REPLY") || word(1).equals("TRACKING");
      case "XREAD" -> blocksFrom(1);
      case "XREADGROUP" -> blocksFrom(4);
      default -> NEEDS_OWN_CONNECTION.contains(name);
    };
  }

  private boolean blocksFrom(int option) {
    return IntStream.range(option, words.length)
        .mapToObj(this::word)
        .takeWhile(word -> !word.equals("STREAMS"))
        .anyMatch("BLOCK"::equals);
  }

  /** Whether it runs a script, whose error may come after writes. */
  public boolean isScript() {
    return word(0).startsWith("EVAL") || word(0).startsWith("FCALL");
  }

  /** The slot of its first key. For a command without one it is some slot, or 0. */
  public int slot() {
    int key = firstKey();
    return key > 0 && key < words.length ? Slots.of(words[key]) : 0;
  }

  private int firstKey() {
    return switch (word(0)) {
      case "SCAN", "KEYS", "INFO", "CONFIG", "CLIENT", "CLUSTER", "SCRIPT", "FUNCTION" -> 0;
      case "BITOP",
          "LMPOP",
          "MEMORY",
          "OBJECT",
          "SINTERCARD",
          "XGROUP",
          "XINFO",
          "ZDIFF",
          "ZINTER",
          "ZINTERCARD",
          "ZMPOP",
          "ZUNION" ->
          2;
      case "XREAD", "XREADGROUP" ->
          IntStream.range(1, words.length)
                  .filter(i -> word(i).equals("STREAMS"))
                  .findFirst()
                  .orElse(-1)
              + 1;
      default -> isScript() ? 3 : 1;
    };
  }

  private String word(int index) {
    return index < words.length ? new String(words[index], UTF_8).toUpperCase(Locale.ROOT) : "";
  }

  /** Arguments as they are sent. */
  public static byte[][] encode(Object... args) {
    byte[][] encoded = new byte[args.length][];
    for (int i = 0; i < args.length; i++) {
      encoded[i] = encode(args[i], i);
    }
    return encoded;
  }

  private static byte[] encode(Object arg, int index) {
    if (arg instanceof byte[] bytes) {
      return bytes;
    }
    if (arg instanceof Long || arg instanceof Integer) {
      return Longs.format(((Number) arg).longValue());
    }
    if (arg instanceof Double number && !number.isNaN()) {
      return Doubles.format(number);
    }
    if (arg instanceof String || arg instanceof Number || arg instanceof Key) {
      return arg.toString().getBytes(UTF_8);
    }
    throw new IllegalArgumentException(
        "Argument %d is %s, but must be a String, a byte[] or a number"
            .formatted(index, arg == null ? "null" : "a " + arg.getClass().getName()));
  }

  public byte[][] words() {
    return words;
  }

  /** The name alone, as arguments may be secret. */
  @Override
  public String toString() {
    return word(0);
  }
}
