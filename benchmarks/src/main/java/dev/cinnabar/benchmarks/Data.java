package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.Template;
import java.util.List;
import java.util.Locale;

/**
 * The data that a row works on.
 *
 * @param shape what the table says of it
 * @param items how many keys, members or entries there are: the range of {@code {n}}
 * @param loaders each a {@link Template} that is sent once for each item before the clock starts
 */
record Data(String shape, int items, List<String> loaders) {
  /** Data whose shape reads as the number of items followed by {@code what}. */
  static Data of(int items, String what, String... loaders) {
    return new Data(String.format(Locale.ROOT, "%,d %s", items, what), items, List.of(loaders));
  }

  static Data strings(int keys) {
    return of(keys, "strings", "SET key:{n} {value}");
  }

  static Data leaderboard(int members) {
    return of(members, "members of one sorted set", "ZADD board {below:1000000} player:{n}");
  }
}
