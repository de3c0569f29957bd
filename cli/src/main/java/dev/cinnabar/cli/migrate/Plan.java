package dev.cinnabar.cli.migrate;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.cli.tool.Address;
import dev.cinnabar.console.inspect.Amounts;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which of the source's databases go where. */
final class Plan {
  private final SortedMap<Integer, Long> sizes;
  private final SortedMap<Integer, Integer> routes = new TreeMap<>();

  /**
   * @param sizes how many keys each of the source's databases has, if any
   * @param chosen the only one to copy. Otherwise all keep their numbers
   */
  Plan(SortedMap<Integer, Long> sizes, OptionalInt chosen, Address target) {
    this.sizes = sizes;
    if (chosen.isEmpty() && !target.isCluster() && target.database().isEmpty()) {
      sizes.keySet().forEach(database -> routes.put(database, database));
      return;
    }
    routes.put(chosen.orElse(0), target.database().orElse(0));
    if (chosen.isEmpty() && !leftOut().isEmpty()) {
      throw new IllegalArgumentException(
          "%s is one database, but the source has %s. Choose one with --database"
              .formatted(target, describe(sizes.keySet().stream())));
    }
  }

  /** From the number of a database in the source to its number in the target. */
  SortedMap<Integer, Integer> routes() {
    return routes;
  }

  long keys() {
    return routes.keySet().stream().mapToLong(database -> sizes.getOrDefault(database, 0L)).sum();
  }

  /** The keys that stay behind in words, or "" if none do. */
  String leftOut() {
    return describe(sizes.keySet().stream().filter(database -> !routes.containsKey(database)));
  }

  private String describe(Stream<Integer> databases) {
    return databases
        .map(
            number ->
                Amounts.count(sizes.getOrDefault(number, 0L), "key") + " in database " + number)
        .collect(joining(", "));
  }
}
