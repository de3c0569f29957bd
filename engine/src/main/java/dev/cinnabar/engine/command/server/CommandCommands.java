package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code COMMAND}: the command table as clients read it. */
final class CommandCommands {
  private CommandCommands() {}

  static void install(Core core) {
    CommandTable table = core.commands();
    CommandTable.Family family = table.family("server", "loading stale @connection");
    family.add("command", -1, "", CommandCommands::info);
    family.add("command|count", 2, "", call -> call.reply().integer(table.commands().size()));
    family.add("command|info", -2, "", CommandCommands::info);
    family.add("command|docs", -2, "", CommandCommands::docs);
    family.add("command|list", -2, "", CommandCommands::list);
    family.add("command|getkeys", -3, "", call -> keys(call, false));
    family.add("command|getkeysandflags", -3, "", call -> keys(call, true));
  }

  private static void info(Call call) {
    CommandTable table = call.core().commands();
    CommandDescriber describer = new CommandDescriber(call.reply());
    if (!call.hasNext()) {
      describer.describe(table.commands());
      return;
    }
    call.reply().array(call.remaining());
    while (call.hasNext()) {
      Command command = table.named(call.nextText());
      if (command == null) {
        call.reply().nil();
      } else {
        describer.describe(command);
      }
    }
  }

  private static void docs(Call call) {
    CommandTable table = call.core().commands();
    List<Command> commands = new ArrayList<>(call.hasNext() ? List.of() : table.commands());
    while (call.hasNext()) {
      Command command = table.named(call.nextText());
      if (command != null) {
        commands.add(command);
      }
    }
    new CommandDescriber(call.reply()).document(commands);
  }

  private static void list(Call call) {
    Predicate<Command> wanted = command -> true;
    while (call.hasNext()) {
      wanted = readFilter(call);
    }
    call.reply()
        .bulks(
            call.core().commands().everything().stream()
                .filter(wanted)
                .map(command -> Bytes.of(command.name()))
                .toList());
  }

  private static Predicate<Command> readFilter(Call call) {
    if (call.remaining() != 3 || !call.take("FILTERBY")) {
      throw Errors.syntax();
    }
    if (call.take("ACLCAT")) {
      String category = call.nextText().toLowerCase(Locale.ROOT);
      return command -> command.categories().contains(category);
    }
    if (call.take("PATTERN")) {
      Glob glob = Glob.ignoringCase(call.next());
      return command -> glob.matches(Bytes.of(command.name()));
    }
    if (call.take("MODULE")) {
      call.next();
      return command -> false;
    }
    throw Errors.syntax();
  }

  private static void keys(Call call, boolean withFlags) {
    byte[][] args = call.rest().toArray(byte[][]::new);
    List<KeySpec.Use> uses = findKeys(call.core().commands().find(args), args);
    Reply reply = call.reply();
    reply.array(uses.size());
    for (KeySpec.Use use : uses) {
      if (withFlags) {
        reply.array(2);
        reply.bulk(args[use.position()]);
        new CommandDescriber(reply).labels(use.flags());
      } else {
        reply.bulk(args[use.position()]);
      }
    }
  }

  private static List<KeySpec.Use> findKeys(@Nullable Command command, byte[][] args) {
    if (command == null) {
      throw Errors.error("Invalid command specified");
    }
    if (command.keySpecs().stream().allMatch(spec -> spec.flags().contains("not_key"))) {
      throw Errors.error("The command has no key arguments");
    }
    if (!command.accepts(args.length)) {
      throw Errors.error("Invalid number of arguments specified for command");
    }
    List<KeySpec.Use> uses = Objects.requireNonNullElse(command.findKeys(args), List.of());
    if (uses.isEmpty() && !command.is(Flag.NO_MANDATORY_KEYS)) {
      throw Errors.error("Invalid arguments specified for command");
    }
    return uses;
  }
}
