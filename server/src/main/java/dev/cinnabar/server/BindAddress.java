package dev.cinnabar.server;

import java.util.Arrays;
import java.util.List;

/** One address of the {@code bind} directive. A leading dash makes it optional. */
record BindAddress(String host, boolean optional) {
  static List<BindAddress> parse(String directive) {
    return Arrays.stream(directive.split("\\s+"))
        .filter(word -> !word.isEmpty())
        .map(word -> of(word.startsWith("-") ? word.substring(1) : word, word.startsWith("-")))
        .toList();
  }

  private static BindAddress of(String host, boolean optional) {
    return new BindAddress(
        switch (host) {
          case "*" -> "0.0.0.0";
          case "::*" -> "::";
          default -> host;
        },
        optional);
  }
}
