package dev.cinnabar.backend.engine;

import dev.cinnabar.step.LuaSource;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a step fail when it touches a key that it did not declare, as it might on Cluster.
 *
 * <p>Nearly every call names its command and has one key in a variable. There the key is checked in
 * place, for the cost of a comparison. Any other use of {@code redis.call} goes through a wrapper
 * that asks the engine for the command's keys.
 */
final class KeyGuard {
  private static final Pattern CALL =
      Pattern.compile(
          "\\bredis\\.(?<call>p?call)\\b"
              + "(?:(?<open>\\(\\s*['\"](?<name>\\w+)['\"])"
              + "(?:(?<comma>\\s*,\\s*)(?<key>[a-zA-Z_][\\w.]*(?:\\[[\\w +*-]+])?)(?=\\s*(?<end>[,)])))?)?");
  private static final String GUARD = LuaSource.read(KeyGuard.class, "guard.lua");
  private static final String GUARD_ANY = LuaSource.read(KeyGuard.class, "guard-any.lua");

  private enum KeyPlaces {
    NONE,
    FIRST,
    FROM_FIRST,
    OTHER
  }

  private final Function<String, Reply> commandInfo;

  KeyGuard(Function<String, Reply> commandInfo) {
    this.commandInfo = commandInfo;
  }

  String wrap(Step step) {
    String body = CALL.matcher(step.lua()).replaceAll(this::replacement);
    return GUARD
        + (body.contains("guarded(redis.") ? GUARD_ANY : "")
        + LuaSource.withBuiltIns(body);
  }

  private String replacement(MatchResult found) {
    Matcher call = CALL.matcher(found.group() + Objects.toString(found.group(6), ""));
    KeyPlaces places =
        call.lookingAt() && call.group("name") != null
            ? placesOf(call.group("name"))
            : KeyPlaces.OTHER;
    boolean oneKey =
        places == KeyPlaces.FIRST
            ? call.group("key") != null
            : places == KeyPlaces.FROM_FIRST && ")".equals(call.group("end"));
    if (places == KeyPlaces.NONE) {
      return "$0";
    }
    return oneKey
        ? "redis.${call}${open}${comma}(${key} == KEYS[1] and ${key} or declared(${key}))"
        : "guarded(redis.${call})${open}${comma}${key}";
  }

  private KeyPlaces placesOf(String command) {
    Reply info = commandInfo.apply(command);
    if (info.isNull()
        || info.get(2).asStrings().contains("movablekeys")
        || info.get(9).size() > 0) {
      return KeyPlaces.OTHER;
    }
    long first = info.get(3).asLong();
    if (first != 1) {
      return first == 0 ? KeyPlaces.NONE : KeyPlaces.OTHER;
    }
    return info.get(4).asLong() == 1 ? KeyPlaces.FIRST : KeyPlaces.FROM_FIRST;
  }
}
