package dev.cinnabar.cli.migrate;

import dev.cinnabar.Primary;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.step.Slots;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of a Cluster's primaries has which key. */
final class SlotOwners {
  private static final Pattern RANGE = Pattern.compile("(\\d+)(?:-(\\d+))?");

  /** In a line of {@code CLUSTER NODES}, the slots follow this many fields. */
  private static final int FIELDS = 8;

  private final int[] owners = new int[Slots.COUNT];

  /** Refuses a Cluster in which a scan would miss keys. */
  SlotOwners(List<Primary> primaries) {
    Arrays.fill(owners, -1);
    for (int i = 0; i < primaries.size(); i++) {
      for (String range : rangesOf(primaries.get(i))) {
        Matcher ends = RANGE.matcher(range);
        if (!ends.matches()) {
          throw new MigrationException(
              "A slot is on the move at " + primaries.get(i) + ": wait until that has ended");
        }
        int last = Integer.parseInt(Objects.requireNonNullElse(ends.group(2), ends.group(1)));
        Arrays.fill(owners, Integer.parseInt(ends.group(1)), last + 1, i);
      }
    }
    long orphans = Arrays.stream(owners).filter(owner -> owner < 0).count();
    if (orphans > 0) {
      throw new MigrationException(
          "The Cluster of " + primaries + " does not serve " + Amounts.count(orphans, "slot"));
    }
  }

  private static List<String> rangesOf(Primary primary) {
    return primary
        .call("CLUSTER", "NODES")
        .asString()
        .lines()
        .map(line -> line.split(" ", -1))
        .filter(fields -> fields[2].contains("myself"))
        .flatMap(fields -> Arrays.stream(fields).skip(FIELDS))
        .toList();
  }

  /** The index of the key's primary. */
  int of(byte[] key) {
    return owners[Slots.of(key)];
  }
}
