package dev.cinnabar.engine.access;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.LinkedHashMap;
import java.util.Map;

/** Which channels a selector lets a client publish and subscribe to. */
final class ChannelRules {
  private final Map<String, Glob> byPattern = new LinkedHashMap<>();
  private boolean all;

  ChannelRules(boolean all) {
    this.all = all;
  }

  ChannelRules(ChannelRules original) {
    this(original.all);
    byPattern.putAll(original.byPattern);
  }

  boolean allowsAll() {
    return all;
  }

  /** A pattern to subscribe to must be spelled exactly as a rule has it. */
  boolean allows(byte[] name, boolean isPattern) {
    if (all || isPattern) {
      return all || byPattern.containsKey(Bytes.text(name));
    }
    for (Glob glob : byPattern.values()) {
      if (glob.matches(name)) {
        return true;
      }
    }
    return false;
  }

  void reset(boolean allowAll) {
    all = allowAll;
    byPattern.clear();
  }

  void add(String pattern) {
    if (all) {
      throw new BadRule(
          "Adding a pattern after the * pattern (or the 'allchannels' flag) is not valid and does"
              + " not have any effect. Try 'resetchannels' to start with an empty list of"
              + " channels");
    }
    byPattern.putIfAbsent(BadRule.requireOneWord(pattern), Glob.of(Bytes.of(pattern)));
  }

  String describe() {
    return all ? "&*" : byPattern.keySet().stream().map(name -> "&" + name).collect(joining(" "));
  }
}
