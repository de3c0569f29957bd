package dev.cinnabar.engine.access;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Commands, keys and channels that are allowed together. A call must fit one selector whole. */
final class Selector {
  final CommandRules commands;
  final KeyRules keys;
  final ChannelRules channels;

  Selector(CommandTable table, boolean allChannels) {
    commands = new CommandRules(table);
    keys = new KeyRules();
    channels = new ChannelRules(allChannels);
  }

  Selector(Selector original) {
    commands = new CommandRules(original.commands);
    keys = new KeyRules(original.keys);
    channels = new ChannelRules(original.channels);
  }

  void apply(String rule) {
    switch (rule.toLowerCase(Locale.ROOT)) {
      case "allkeys", "~*" -> keys.reset(true);
      case "resetkeys" -> keys.reset(false);
      case "allchannels", "&*" -> channels.reset(true);
      case "resetchannels" -> channels.reset(false);
      case "allcommands" -> commands.apply(true, "@all");
      case "nocommands" -> commands.apply(false, "@all");
      default -> applyBySign(rule);
    }
  }

  private void applyBySign(String rule) {
    switch (rule.charAt(0)) {
      case '~', '%' -> keys.add(rule);
      case '&' -> channels.add(rule.substring(1));
      case '+' -> commands.apply(true, rule.substring(1));
      case '-' -> commands.apply(false, rule.substring(1));
      default -> throw BadRule.syntax();
    }
  }

  boolean allowsAll() {
    return commands.allowsAll() && keys.allowsAll() && channels.allowsAll();
  }

  /** Null if the call is allowed. */
  @Nullable Denial judge(Command command, byte[][] args) {
    if (!commands.allows(command, args)) {
      return Denial.OF_COMMAND;
    }
    // A script may ask about a call with too few arguments, which could never touch anything.
    if (!command.accepts(args.length)) {
      return null;
    }
    Denial ofKey = keys.allowsAll() ? null : judgeKeys(command, args);
    return ofKey == null && command.is(Flag.PUBSUB) ? judgeChannels(command, args) : ofKey;
  }

  /** If the keys are not where they should be, the command itself refuses its arguments. */
  private @Nullable Denial judgeKeys(Command command, byte[][] args) {
    List<KeySpec.Use> uses = command.findKeys(args);
    for (KeySpec.Use use : uses == null ? List.<KeySpec.Use>of() : uses) {
      if (!keys.allows(args[use.position()], use.flags())) {
        return new Denial(Denial.Reason.KEY, use.position());
      }
    }
    return null;
  }

  private @Nullable Denial judgeChannels(Command command, byte[][] args) {
    int last =
        switch (command.name()) {
          case "publish", "spublish" -> 1;
          case "subscribe", "ssubscribe", "psubscribe" -> args.length - 1;
          default -> 0;
        };
    for (int position = 1; position <= last; position++) {
      if (!channels.allows(args[position], command.name().equals("psubscribe"))) {
        return new Denial(Denial.Reason.CHANNEL, position);
      }
    }
    return null;
  }

  /** The rules that make a new selector into this one. */
  String describe() {
    String start = channels.allowsAll() ? "" : "resetchannels";
    return Stream.of(keys.describe(), start, channels.describe(), commands.describe())
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }
}
