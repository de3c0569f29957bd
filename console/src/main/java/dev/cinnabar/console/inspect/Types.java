package dev.cinnabar.console.inspect;

import java.util.Map;
import java.util.Optional;

/** What differs between the types that {@code TYPE} names. */
public final class Types {
  public static final String STRING = "string";
  public static final String ABSENT = "none";

  private static final Map<String, String> LENGTH_COMMANDS =
      Map.of(
          STRING, "STRLEN", "list", "LLEN", "set", "SCARD", "hash", "HLEN", "zset", "ZCARD",
          "stream", "XLEN");

  private Types() {}

  /** What counts a string's bytes or a collection's elements. Empty for a module's type. */
  public static Optional<String> lengthCommand(String type) {
    return Optional.ofNullable(LENGTH_COMMANDS.get(type));
  }
}
