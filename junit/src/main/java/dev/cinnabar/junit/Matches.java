package dev.cinnabar.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.text.Glob;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The ways to say which calls a fault strikes. */
final class Matches {
  private Matches() {}

  /** A misspelt name is refused, since its fault would never strike and the test would pass. */
  static Predicate<Call> command(CommandTable table, String text) {
    String name = text.strip().toLowerCase(Locale.ROOT).replaceAll(" +", "|");
    Predicate<Command> named =
        command ->
            name.startsWith("@")
                ? name.equals("@all") || command.categories().contains(name.substring(1))
                : command.name().equals(name) || command.name().startsWith(name + "|");
    if (table.everything().stream().noneMatch(named)) {
      throw new IllegalArgumentException(
          "'" + text + "' is neither a command such as GET nor a category such as @write");
    }
    return call -> named.test(call.command());
  }

  static Predicate<Call> key(String pattern) {
    Glob glob = Glob.of(pattern.getBytes(UTF_8));
    return call -> keysOf(call.command(), call.args()).anyMatch(glob::matches);
  }

  /** None if they are not where they should be, which the command's handler will report. */
  static Stream<byte[]> keysOf(Command command, byte[][] args) {
    List<KeySpec.Use> uses = command.findKeys(args);
    return uses == null ? Stream.empty() : uses.stream().map(use -> args[use.position()]);
  }
}
