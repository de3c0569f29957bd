package dev.cinnabar.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The flags of {@code serve} that are for the console. They are no directives, so a {@code
 * redis.conf} stays one that Redis loads.
 */
final class ConsoleFlags {
  static final int LAST_PORT = 65535;

  private static final String PORT = "--console-port";
  private static final String BIND = "--console-bind";
  private static final String HOSTS = "--console-hosts";
  private static final Set<String> NAMES = Set.of(PORT, BIND, HOSTS);

  /** The arguments that are left for the engine. */
  final List<String> others = new ArrayList<>();

  private final Map<String, String> values = new HashMap<>();

  ConsoleFlags(List<String> arguments) {
    // The argument after a directive is its value, even if it looks like a flag.
    boolean isValue = false;
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (isValue || !NAMES.contains(argument)) {
        others.add(argument);
        isValue = !isValue && awaitsValue(argument);
      } else if (++i < arguments.size()) {
        values.put(argument, arguments.get(i));
      } else {
        throw new IllegalArgumentException(argument + " needs a value");
      }
    }
    String port = values.get(PORT);
    if (port != null && !(port.matches("\\d{1,5}") && Integer.parseInt(port) <= LAST_PORT)) {
      throw new IllegalArgumentException(PORT + " is '" + port + "', but must be from 0 to 65535");
    }
  }

  private static boolean awaitsValue(String argument) {
    return argument.startsWith("--")
        && !argument.contains(" ")
        && !argument.equalsIgnoreCase("--save");
  }

  Optional<Integer> port() {
    return Optional.ofNullable(values.get(PORT)).map(Integer::valueOf);
  }

  String bind() {
    return values.getOrDefault(BIND, "127.0.0.1");
  }

  List<String> hosts() {
    return List.of(values.getOrDefault(HOSTS, "").split(",", -1));
  }
}
