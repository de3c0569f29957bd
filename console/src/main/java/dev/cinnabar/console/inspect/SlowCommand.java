package dev.cinnabar.console.inspect;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.Primary;
import dev.cinnabar.step.Reply;
import java.util.List;
import java.util.Locale;

/**
 * An entry of a slow log.
 *
 * @param at when it ran, in milliseconds since 1970
 */
public record SlowCommand(
    String node, long at, long micros, String name, String arguments, String client) {
  private static final int ARGUMENTS_SHOWN = 6;
  private static final int BYTES_SHOWN = 80;

  /** The newest first. */
  public static List<SlowCommand> latest(Primary primary, int count) {
    return primary.call("SLOWLOG", "GET", count).asList().stream()
        .map(entry -> of(primary.name(), entry))
        .toList();
  }

  private static SlowCommand of(String node, Reply entry) {
    List<String> words =
        entry.get(3).asList().stream()
            .map(word -> Printable.clipped(word.asBytes(), BYTES_SHOWN))
            .toList();
    String arguments = words.stream().skip(1).limit(ARGUMENTS_SHOWN).collect(joining(" "));
    return new SlowCommand(
        node,
        entry.get(1).asLong() * 1000,
        entry.get(2).asLong(),
        words.get(0).toUpperCase(Locale.ROOT),
        words.size() > ARGUMENTS_SHOWN + 1 ? arguments + " …" : arguments,
        entry.get(4).asString());
  }
}
