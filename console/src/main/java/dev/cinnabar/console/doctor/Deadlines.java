package dev.cinnabar.console.doctor;

import static java.util.Comparator.comparingLong;

import dev.cinnabar.console.doctor.Report.Severity;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.engine.text.Bytes;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the seconds in which many keys expire. When it knows too many seconds, each forgets one key
 * (Misra and Gries), so a count is short by at most a 100,000th of all keys.
 */
final class Deadlines {
  private static final int MOST_SECONDS = 100_000;
  private static final int MANY = 1000;
  private static final int CITED = 3;

  /** Under a steady load as many keys expire in every second, and that is no fault. */
  private static final int TIMES_THE_AVERAGE = 3;

  private static final int PERCENT_OF_ALL = 10;

  private static final class Second {
    final long epochSecond;
    final String example;
    long keys;

    Second(long epochSecond, String example) {
      this.epochSecond = epochSecond;
      this.example = example;
    }
  }

  private final Map<Long, Second> seconds = new HashMap<>();

  /** The present second is partly over, so it tells nothing of how many keys expire in one. */
  private final long firstWhole = Instant.now().getEpochSecond() + 1;

  private long all;

  void add(long deadlineMillis, byte[] key) {
    all++;
    Second second =
        seconds.computeIfAbsent(
            deadlineMillis / 1000, at -> new Second(at, Prefixes.groupOf(key, 3)));
    second.keys++;
    if (seconds.size() > MOST_SECONDS) {
      seconds.values().forEach(each -> each.keys--);
      seconds.values().removeIf(each -> each.keys == 0);
    }
  }

  void conclude(Notes notes) {
    List<Second> fullest =
        seconds.values().stream()
            .sorted(comparingLong((Second second) -> second.keys).reversed())
            .limit(CITED)
            .toList();
    long most = fullest.isEmpty() ? 0 : fullest.get(0).keys;
    notes.measure(Measure.EXPIRING_TOGETHER, (double) most);
    List<String> bursts = fullest.stream().filter(this::isBurst).map(Deadlines::describe).toList();
    if (!bursts.isEmpty()) {
      notes.find(
          Severity.WARNING,
          Amounts.count(most, "key") + " expire in the same second",
          bursts,
          "Their readers will all turn to the database at once. Add a random spread to the TTLs,"
              + " as the Cache recipe does.");
    }
  }

  private boolean isBurst(Second second) {
    long earlier =
        seconds.values().stream()
            .filter(
                other -> other.epochSecond >= firstWhole && other.epochSecond < second.epochSecond)
            .mapToLong(other -> other.keys)
            .sum();
    long span = second.epochSecond - firstWhole;
    return second.keys >= MANY
        && ((span > 0 && second.keys > TIMES_THE_AVERAGE * earlier / span)
            || Amounts.percent(second.keys, all) > PERCENT_OF_ALL);
  }

  private static String describe(Second second) {
    return "%s at %s, such as %s"
        .formatted(
            Amounts.count(second.keys, "key"),
            Instant.ofEpochSecond(second.epochSecond),
            Printable.of(Bytes.of(second.example)));
  }
}
