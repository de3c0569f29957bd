package dev.cinnabar.engine.access;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Which keys a selector lets a command read and write. */
final class KeyRules {
  private static final int READ = 1;
  private static final int WRITE = 2;
  private static final int BOTH = READ | WRITE;

  private record Grant(Glob glob, int rights) {}

  private final Map<String, Grant> byPattern = new LinkedHashMap<>();
  private boolean all;

  KeyRules() {}

  KeyRules(KeyRules original) {
    all = original.all;
    byPattern.putAll(original.byPattern);
  }

  boolean allowsAll() {
    return all;
  }

  boolean allowsReadingAll() {
    Grant star = byPattern.get("*");
    return all || (star != null && (star.rights() & READ) != 0);
  }

  /** One pattern must give all that the command needs. With neither need, any pattern will do. */
  boolean allows(byte[] key, List<String> flags) {
    if (all || flags.contains("not_key")) {
      return true;
    }
    boolean writes =
        flags.contains("update") || flags.contains("insert") || flags.contains("delete");
    int needed = (flags.contains("access") ? READ : 0) | (writes ? WRITE : 0);
    for (Grant grant : byPattern.values()) {
      if ((grant.rights() & needed) == needed && grant.glob().matches(key)) {
        return true;
      }
    }
    return false;
  }

  void reset(boolean allowAll) {
    all = allowAll;
    byPattern.clear();
  }

  /** Takes a rule such as {@code ~cache:*} or {@code %R~cache:*}. */
  void add(String rule) {
    if (all) {
      throw new BadRule(
          "Adding a pattern after the * pattern (or the 'allkeys' flag) is not valid and does not"
              + " have any effect. Try 'resetkeys' to start with an empty list of patterns");
    }
    int tilde = rule.indexOf('~');
    int rights =
        switch (rule.substring(0, tilde + 1).toUpperCase(Locale.ROOT)) {
          case "~", "%RW~", "%WR~" -> BOTH;
          case "%R~" -> READ;
          case "%W~" -> WRITE;
          default -> throw BadRule.syntax();
        };
    String pattern = BadRule.requireOneWord(rule.substring(tilde + 1));
    byPattern.merge(
        pattern,
        new Grant(Glob.of(Bytes.of(pattern)), rights),
        (old, added) -> new Grant(old.glob(), old.rights() | added.rights()));
  }

  String describe() {
    List<String> rules = new ArrayList<>();
    byPattern.forEach((pattern, grant) -> rules.add(prefix(grant.rights()) + pattern));
    // No pattern may follow the short form, so the description could not be read back.
    int star = rules.indexOf("~*");
    if (star >= 0 && star < rules.size() - 1) {
      rules.set(star, "%RW~*");
    }
    return all ? "~*" : String.join(" ", rules);
  }

  private static String prefix(int rights) {
    return switch (rights) {
      case READ -> "%R~";
      case WRITE -> "%W~";
      default -> "~";
    };
  }
}
