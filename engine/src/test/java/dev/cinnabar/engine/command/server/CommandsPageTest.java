package dev.cinnabar.engine.command.server;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.support.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes {@code docs/commands.md} from the command table, and keeps it current. */
class CommandsPageTest {
  private static final Path PAGE = Path.of("..", "docs", "commands.md");
  private static final String REGENERATE =
      "mvn -pl engine -am test -Dtest=CommandsPageTest -Dsurefire.failIfNoSpecifiedTests=false"
          + " -Dcinnabar.regenerate";
  private static final int LINE_WIDTH = 110;

  private static final String OPENING =
      """
      # Commands

      The commands that Cinnabar answers, in the groups of Redis's manual. Each takes the arguments that it takes in
      Redis 7.4. The arity counts the command's name, and `3+` means at least three. `COMMAND INFO name` also gives a
      command's flags and the positions of its keys.

      This page is generated from the command table. To bring it up to date:

      ```
      %s
      ```
      """;

  private static final String REFUSED =
      """

      ## Refused commands

      These answer with an error that says what to use instead. The cluster commands give the error of a Redis that
      is no cluster node. `REPLICAOF` and `SLAVEOF` take only `NO ONE`.

      """;

  private static final String INERT =
      """

      ## Settings without effect

      These tune Redis's internals, its replication or its cluster. Cinnabar checks and keeps their values, also
      under their older names, so that a `redis.conf` loads.

      """;

  @RegisterExtension final TestEngine engine = new TestEngine();

  @Test
  void pageAgreesWithTheCommandTable() throws IOException {
    String page = page(engine.engine().core());
    if (System.getProperty("cinnabar.regenerate") != null) {
      Files.writeString(PAGE, page);
    }
    assertThat(Files.readString(PAGE))
        .withFailMessage("docs/commands.md is out of date. Run: %s", REGENERATE)
        .isEqualToNormalizingNewlines(page);
  }

  private static String page(Core core) {
    Predicate<Command> refused = core.service(Unsupported.class)::includes;
    List<Command> commands =
        core.commands().everything().stream()
            .filter(command -> command.subcommands().isEmpty() || command.accepts(1))
            .filter(command -> !command.name().endsWith("|help"))
            .sorted(Comparator.comparing(CommandsPageTest::title))
            .toList();
    StringBuilder page = new StringBuilder(OPENING.formatted(REGENERATE));
    commands.stream()
        .filter(refused.negate())
        .collect(groupingBy(Command::group, TreeMap::new, toList()))
        .forEach((group, members) -> page.append(table(group, members)));
    page.append(REFUSED)
        .append(list(commands.stream().filter(refused).map(CommandsPageTest::title).toList()));
    return page.append(INERT).append(list(InertSettings.names())).toString();
  }

  /** Commands of one arity and the same categories share a row. */
  private static String table(String group, List<Command> commands) {
    Map<String, StringJoiner> rows = new LinkedHashMap<>();
    for (Command command : commands) {
      String arity = Math.abs(command.arity()) + (command.arity() < 0 ? "+" : "");
      String categories = String.join(" ", new TreeSet<>(command.categories()));
      rows.computeIfAbsent(arity + " | " + categories, unused -> new StringJoiner(", "))
          .add("`" + title(command) + "`");
    }
    String heading =
        group.substring(0, 1).toUpperCase(Locale.ROOT) + group.substring(1).replace('-', ' ');
    StringBuilder table = new StringBuilder("\n## " + heading + "\n\n");
    table.append("| Commands | Arity | ACL categories |\n|---|---|---|\n");
    rows.forEach((traits, names) -> table.append("| " + names + " | " + traits + " |\n"));
    return table.toString();
  }

  private static String title(Command command) {
    return command.name().replace('|', ' ').toUpperCase(Locale.ROOT);
  }

  private static String list(Collection<String> names) {
    String line = names.stream().map(name -> "`" + name + "`").collect(joining(", ", "", "."));
    return line.replaceAll("(.{1," + LINE_WIDTH + "}[,.])( |$)", "$1\n");
  }
}
