package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.structure.Prefetcher;
import org.jspecify.annotations.Nullable;

/** Brings what the next commands of a pipeline will look up into the cache, all at once. */
public final class Lookahead {
  private final Prefetcher prefetcher = new Prefetcher();

  /** Warms a window of commands, and returns the index after it. */
  public int warm(Database db, @Nullable Command[] commands, byte[][][] requests, int from) {
    int until = Math.min(requests.length, from + Prefetcher.CAPACITY);
    if (until - from > 1 && Prefetcher.isWorthwhile(db.table())) {
      for (int i = from; i < until; i++) {
        Command command = commands[i];
        if (command != null && command.firstKey > 0 && command.firstKey < requests[i].length) {
          byte[] key = requests[i][command.firstKey];
          prefetcher.add(db.table(), key, 0, key.length);
        }
      }
      prefetcher.fetch();
    }
    return until;
  }
}
