package dev.cinnabar.engine.access;

import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An ACL user. Rules make a changed copy, so a bad rule leaves the user as it was. */
final class User {
  private final String name;
  private final CommandTable table;
  private final Passwords passwords;

  /** The first holds the rules that were given without parentheses. */
  private final List<Selector> selectors = new ArrayList<>();

  private boolean enabled;
  private boolean sanitizesPayloads = true;

  /** A user that is off and may do nothing. */
  User(String name, CommandTable table, boolean allChannels) {
    if (!BadRule.isOneWord(name)) {
      throw new BadRule("Usernames can't contain spaces or null characters");
    } else if (name.isEmpty()) {
      throw new BadRule("Usernames can't be empty");
    }
    this.name = name;
    this.table = table;
    passwords = new Passwords();
    selectors.add(new Selector(table, allChannels));
  }

  private User(User original) {
    name = original.name;
    table = original.table;
    passwords = new Passwords(original.passwords);
    enabled = original.enabled;
    sanitizesPayloads = original.sanitizesPayloads;
    original.selectors.forEach(selector -> selectors.add(new Selector(selector)));
  }

  /**
   * This user after some rules, or a {@link BadRule}.
   *
   * @param allChannels whether a new selector starts with every channel
   */
  User with(List<String> rules, boolean allChannels) {
    User changed = new User(this);
    for (String rule : joinSelectors(rules)) {
      try {
        changed.apply(rule, allChannels);
      } catch (BadRule fault) {
        throw fault.in(rule);
      }
    }
    return changed;
  }

  /** Makes one rule of each selector that is spread over several. */
  private static List<String> joinSelectors(List<String> words) {
    List<String> rules = new ArrayList<>();
    for (int start = 0, end = 0; start < words.size(); start = ++end) {
      while (words.get(start).startsWith("(") && !words.get(end).endsWith(")")) {
        if (++end == words.size()) {
          throw new BadRule(
              "Unmatched parenthesis in acl selector starting at '%s'."
                  .formatted(BadRule.withoutSecrets(words.get(start))));
        }
      }
      rules.add(String.join(" ", words.subList(start, end + 1)));
    }
    return rules;
  }

  private void apply(String rule, boolean allChannels) {
    switch (rule.toLowerCase(Locale.ROOT)) {
      case "" -> {}
      case "on" -> enabled = true;
      case "off" -> enabled = false;
      case "nopass" -> passwords.reset(true);
      case "resetpass" -> passwords.reset(false);
      case "sanitize-payload" -> sanitizesPayloads = true;
      case "skip-sanitize-payload" -> sanitizesPayloads = false;
      case "clearselectors" -> selectors.subList(1, selectors.size()).clear();
      case "reset" -> reset(allChannels);
      default -> applyBySign(rule, allChannels);
    }
  }

  private void applyBySign(String rule, boolean allChannels) {
    String rest = rule.substring(1);
    switch (rule.charAt(0)) {
      case '>' -> passwords.add(Passwords.hash(rest));
      case '<' -> passwords.remove(Passwords.hash(rest));
      case '#' -> passwords.add(rest);
      case '!' -> passwords.remove(rest);
      case '(' -> addSelector(rest.substring(0, rest.length() - 1), allChannels);
      default -> selectors.get(0).apply(rule);
    }
  }

  private void reset(boolean allChannels) {
    enabled = false;
    sanitizesPayloads = true;
    passwords.reset(false);
    selectors.clear();
    selectors.add(new Selector(table, allChannels));
  }

  private void addSelector(String rules, boolean allChannels) {
    Selector selector = new Selector(table, allChannels);
    for (String rule : words(rules)) {
      selector.apply(rule);
      // Read back from a file, this would end the selector and give the rest to the user.
      if (rule.endsWith(")")) {
        throw BadRule.syntax();
      }
    }
    selectors.add(selector);
  }

  static List<String> words(String text) {
    return Arrays.stream(text.split("\\s+", -1)).filter(word -> !word.isEmpty()).toList();
  }

  String name() {
    return name;
  }

  boolean isEnabled() {
    return enabled;
  }

  Passwords passwords() {
    return passwords;
  }

  List<Selector> selectors() {
    return selectors;
  }

  boolean isUnrestricted() {
    return selectors.get(0).allowsAll();
  }

  /** Null if any selector allows the call. */
  @Nullable Denial judge(Command command, byte[][] args) {
    Denial best = Denial.OF_COMMAND;
    for (int i = 0; i < selectors.size(); i++) {
      Denial denial = selectors.get(i).judge(command, args);
      if (denial == null) {
        return null;
      }
      best = denial.tellsMoreThan(best) ? denial : best;
    }
    return best;
  }

  /** Whether the call is allowed even if it goes on to read keys that it does not name. */
  boolean mayReadAnyKey(Command command, byte[][] args) {
    return selectors.stream()
        .anyMatch(one -> one.keys.allowsReadingAll() && one.judge(command, args) == null);
  }

  boolean mayListenTo(byte[] name, boolean isPattern) {
    return selectors.stream().anyMatch(selector -> selector.channels.allows(name, isPattern));
  }

  List<String> flags() {
    List<String> flags = new ArrayList<>(List.of(enabled ? "on" : "off"));
    if (passwords.anyWillDo()) {
      flags.add("nopass");
    }
    flags.add(sanitizesPayloads ? "sanitize-payload" : "skip-sanitize-payload");
    return flags;
  }

  /** The line of an ACL file that makes this user. */
  String describe() {
    StringJoiner line = new StringJoiner(" ").add("user").add(name);
    flags().forEach(line::add);
    passwords.hashes().forEach(hash -> line.add("#" + hash));
    line.add(selectors.get(0).describe());
    selectors.stream().skip(1).forEach(selector -> line.add("(" + selector.describe() + ")"));
    return line.toString();
  }
}
