package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Prefetcher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Brings what the next commands of a pipeline will look up into the cache: first all their keys,
 * then the members that they name in large collections. It changes nothing, so a wrong guess costs
 * only time.
 */
public final class Lookahead {
  private final Prefetcher keys = new Prefetcher();
  private final Prefetcher members = new Prefetcher();

  /** The member that goes with each of the keys. */
  private final byte[] @Nullable [] memberOf = new byte[Prefetcher.CAPACITY][];

  /** Warms a window of commands, and returns the index after it. */
  public int warm(Database db, @Nullable Command[] commands, byte[][][] requests, int from) {
    int until = Math.min(requests.length, from + Prefetcher.CAPACITY);
    if (until - from == 1) {
      return until;
    }
    boolean manyKeys = Prefetcher.isWorthwhile(db.table());
    int count = 0;
    for (int i = from; i < until; i++) {
      Command command = commands[i];
      byte[] key = command == null ? null : command.firstKeyIn(requests[i]);
      byte[] member = command == null ? null : command.memberIn(requests[i]);
      if (key != null && (manyKeys || member != null)) {
        keys.add(db.table(), key, 0, key.length);
        memberOf[count++] = member;
      }
    }
    keys.fetch(this::addMember);
    members.fetch();
    Arrays.fill(memberOf, 0, count, null);
    return until;
  }

  private void addMember(Object entry, int index) {
    byte[] member = memberOf[index];
    if (member != null && entry instanceof Headed) {
      HashTable<?> table = Entries.value(entry).memberTable();
      if (table != null && Prefetcher.isWorthwhile(table)) {
        members.add(table, member, 0, member.length);
      }
    }
  }
}
