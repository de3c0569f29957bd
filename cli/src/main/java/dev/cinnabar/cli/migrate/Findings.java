package dev.cinnabar.cli.migrate;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.console.inspect.Amounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keys that are not as they should be: how many of each kind, and the first few by name. */
final class Findings {
  private static final int NAMED = 5;

  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, List<String>> names = new HashMap<>();

  /** The kind is such as "missing". The database is the source's. */
  synchronized void add(String kind, int database, Item item) {
    if (counts.merge(kind, 1L, Long::sum) <= NAMED) {
      names
          .computeIfAbsent(kind, first -> new ArrayList<>())
          .add(item + (database == 0 ? "" : " in database " + database));
    }
  }

  /** Throws if there are any, and lists them between two sentences. */
  synchronized void requireNone(String before, String after) {
    if (!counts.isEmpty()) {
      String all = counts.keySet().stream().map(this::describe).collect(joining("; "));
      throw new MigrationException(before + ": " + all + ". " + after);
    }
  }

  private String describe(String kind) {
    long count = counts.getOrDefault(kind, 0L);
    String first = String.join(", ", names.getOrDefault(kind, List.of()));
    return "%s %s (%s%s)"
        .formatted(Amounts.count(count, "key"), kind, first, count > NAMED ? ", ..." : "");
  }
}
