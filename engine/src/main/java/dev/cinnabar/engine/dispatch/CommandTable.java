package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Every command, declared once. Arity checks, {@code COMMAND}, ACL rules and the manual's list all
 * come from here. It does not change once the engine has started, so any thread may look in it.
 */
public final class CommandTable {
  private static final int QUOTED_BYTES = 128;

  private final NameIndex index = new NameIndex();
  private final List<Command> everything = new ArrayList<>();

  /** Commands of one group in Redis's manual, with the traits that they share. */
  public final class Family {
    private final String group;
    private final String sharedTraits;

    private Family(String group, String sharedTraits) {
      this.group = group;
      this.sharedTraits = sharedTraits;
    }

    /**
     * Declares a command. Declaring {@code object|encoding} also makes {@code object} and its
     * {@code help}, unless {@code object} is declared already.
     *
     * @param traits its {@link Flag}s, and the ACL categories that they do not imply, as in {@code
     *     "write denyoom @dangerous"}
     */
    public Command add(String name, int arity, String traits, Handler handler, KeySpec... keys) {
      Command command = create(name, arity, traits + " " + sharedTraits, handler, keys);
      int bar = name.indexOf('|');
      if (bar < 0) {
        index.add(name, command);
      } else {
        containerNamed(name.substring(0, bar)).adopt(command);
      }
      return command;
    }

    private Command containerNamed(String name) {
      Command container = index.find(Bytes.of(name));
      if (container == null) {
        container = create(name, -2, "", CommandTable::replyHelp);
        index.add(name, container);
      }
      if (container.subcommands().isEmpty()) {
        String categories = sharedTraits.replaceAll("(^| )[a-z_]+", "");
        container.adopt(
            create(name + "|help", 2, "loading stale " + categories, CommandTable::replyHelp));
      }
      return container;
    }

    private Command create(
        String name, int arity, String traits, Handler handler, KeySpec... keys) {
      Command command =
          new Command(everything.size(), name, group, arity, traits, handler, List.of(keys));
      everything.add(command);
      return command;
    }
  }

  public Family family(String group, String sharedTraits) {
    return new Family(group, sharedTraits);
  }

  /** The commands without their subcommands. */
  public List<Command> commands() {
    return index.all();
  }

  /** Commands and subcommands, each at the index of its id. */
  public List<Command> everything() {
    return everything;
  }

  /** The command or subcommand that these arguments call. */
  public @Nullable Command find(byte[][] args) {
    Command command = index.find(args[0]);
    return command == null || command.subcommands == null || args.length == 1
        ? command
        : command.subcommands.find(args[1]);
  }

  /** A command by a name such as {@code get} or {@code client|list}. */
  public @Nullable Command named(String name) {
    String[] parts = name.split("\\|", 2);
    Command command = index.find(Bytes.of(parts[0]));
    if (command == null || parts.length == 1) {
      return command;
    }
    return command.subcommands == null ? null : command.subcommands.find(Bytes.of(parts[1]));
  }

  /** The error for arguments that {@link #find} has no command for. */
  CommandException unknown(byte[][] args) {
    String name = Bytes.text(args[0], QUOTED_BYTES);
    if (index.find(args[0]) != null) {
      return Errors.error(
          "unknown subcommand '%s'. Try %s HELP."
              .formatted(Bytes.text(args[1], QUOTED_BYTES), name.toUpperCase(Locale.ROOT)));
    }
    StringBuilder start = new StringBuilder();
    for (int i = 1; i < args.length && start.length() < QUOTED_BYTES; i++) {
      String shown = Bytes.text(args[i], QUOTED_BYTES - start.length());
      start.append('\'').append(shown).append("' ");
    }
    return Errors.error("unknown command '" + name + "', with args beginning with: " + start);
  }

  private static void replyHelp(Call call) {
    Command parent = call.command().parent();
    Command container = parent == null ? call.command() : parent;
    String name = container.name().toUpperCase(Locale.ROOT);
    Reply reply = call.reply();
    reply.array(1 + container.subcommands().size());
    reply.status(name + " <subcommand> [<arg> [value] [opt] ...]. Subcommands are:");
    for (Command subcommand : container.subcommands()) {
      reply.status(subcommand.name().substring(name.length() + 1).toUpperCase(Locale.ROOT));
    }
  }
}
