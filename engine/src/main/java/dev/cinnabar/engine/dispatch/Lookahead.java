package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Prefetcher;
import org.jspecify.annotations.Nullable;

/**
 * Brings what the next commands of a pipeline will look up into the cache: first all their keys,
 * then the members that they name in large collections. It changes nothing, so a wrong guess costs
 * only time.
 */
public final class Lookahead {
  private final Prefetcher keys = new Prefetcher();
  private @Nullable Prefetcher members;

  /** The member that goes with each of the keys. */
  private final byte[] @Nullable [] memberOf = new byte[Prefetcher.CAPACITY][];

  private int count;

  private Lookahead() {}

  /** Warms a window of commands, and returns the index after it. */
  public static int warm(Database db, @Nullable Command[] commands, byte[][][] requests, int from) {
    int until = Math.min(requests.length, from + Prefetcher.CAPACITY);
    boolean manyKeys = Prefetcher.isWorthwhile(db.table());
    Lookahead ahead = null;
    for (int i = from; i < until && until - from > 1; i++) {
      Command command = commands[i];
      byte[] key = command == null ? null : command.firstKeyIn(requests[i]);
      byte[] member = command == null ? null : command.memberIn(requests[i]);
      if (key != null && (manyKeys || member != null)) {
        ahead = ahead == null ? new Lookahead() : ahead;
        ahead.keys.add(db.table(), key, 0, key.length);
        ahead.memberOf[ahead.count++] = member;
      }
    }
    if (ahead != null) {
      ahead.fetch();
    }
    return until;
  }

  private void fetch() {
    keys.fetch(this::addMember);
    if (members != null) {
      members.fetch();
    }
  }

  private void addMember(Object entry, int index) {
    byte[] member = memberOf[index];
    if (member != null && entry instanceof Headed) {
      HashTable<?> table = Entries.value(entry).memberTable();
      if (table != null && Prefetcher.isWorthwhile(table)) {
        members = members == null ? new Prefetcher() : members;
        members.add(table, member, 0, member.length);
      }
    }
  }
}
