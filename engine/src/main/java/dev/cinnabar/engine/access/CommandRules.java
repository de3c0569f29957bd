package dev.cinnabar.engine.access;

import dev.cinnabar.engine.command.server.Categories;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.text.Bytes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Which commands a selector allows, and the rules that say so. */
final class CommandRules {
  private final CommandTable table;

  /** The ids of the commands that differ from {@link #startsFromAll}. */
  private final BitSet exceptions = new BitSet();

  /** The first arguments, in lower case, with which a forbidden command is allowed after all. */
  private final Map<Command, Set<String>> firstArguments = new HashMap<>();

  /** The rules since {@code @all}, by what they name. A later rule replaces its earlier self. */
  private final Map<String, Boolean> history = new LinkedHashMap<>();

  private boolean startsFromAll;

  CommandRules(CommandTable table) {
    this.table = table;
  }

  CommandRules(CommandRules original) {
    this(original.table);
    startsFromAll = original.startsFromAll;
    exceptions.or(original.exceptions);
    history.putAll(original.history);
    original.firstArguments.forEach(
        (command, words) -> firstArguments.put(command, new HashSet<>(words)));
  }

  boolean allowsAll() {
    return startsFromAll && exceptions.isEmpty();
  }

  boolean allows(Command command, byte[][] args) {
    if (startsFromAll != exceptions.get(command.id()) || command.is(Flag.NO_AUTH)) {
      return true;
    }
    Set<String> words = firstArguments.get(command);
    return words != null
        && args.length > 1
        && words.stream().anyMatch(word -> Bytes.isWord(args[1], word));
  }

  /** Allows or forbids a category, a command, a subcommand or a first argument. */
  void apply(boolean allow, String target) {
    String name = lowerCase(target);
    if (name.equals("@all")) {
      startsFromAll = allow;
      exceptions.clear();
      firstArguments.clear();
      history.clear();
      return;
    }
    if (name.startsWith("@")) {
      setCategory(name.substring(1), allow);
    } else if (allow && name.contains("|")) {
      allowPart(name);
    } else {
      set(named(name), allow);
      history.keySet().removeIf(earlier -> earlier.startsWith(name + "|"));
    }
    history.remove(name);
    history.put(name, allow);
  }

  /** Only ASCII has letter case here, as the text stands for bytes. */
  private static String lowerCase(String text) {
    StringBuilder lower = new StringBuilder(text.length());
    text.chars().forEach(character -> lower.append((char) Bytes.lowerCase(character)));
    return lower.toString();
  }

  private void setCategory(String category, boolean allow) {
    if (!Categories.ALL.contains(category)) {
      throw BadRule.unknownName();
    }
    for (Command command : table.everything()) {
      if (command.categories().contains(category)) {
        set(command, allow);
      }
    }
  }

  private void allowPart(String name) {
    int bar = name.lastIndexOf('|');
    Command command = named(name.substring(0, bar));
    String part = name.substring(bar + 1);
    if (command.parent() != null) {
      throw new BadRule("Allowing first-arg of a subcommand is not supported");
    } else if (part.isEmpty()) {
      throw BadRule.syntax();
    } else if (command.subcommands().isEmpty()) {
      firstArguments
          .computeIfAbsent(command, unused -> new HashSet<>())
          .add(BadRule.requireOneWord(part));
    } else {
      set(named(name), true);
    }
  }

  private Command named(String name) {
    Command command = table.named(name);
    if (command == null) {
      throw BadRule.unknownName();
    }
    return command;
  }

  private void set(Command command, boolean allow) {
    exceptions.set(command.id(), allow != startsFromAll);
    firstArguments.remove(command);
    command.subcommands().forEach(subcommand -> set(subcommand, allow));
  }

  String describe() {
    StringBuilder text = new StringBuilder(startsFromAll ? "+@all" : "-@all");
    history.forEach((name, allow) -> text.append(allow ? " +" : " -").append(name));
    return text.toString();
  }
}
