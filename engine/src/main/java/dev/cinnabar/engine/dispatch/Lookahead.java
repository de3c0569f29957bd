package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Prefetcher;
import org.jspecify.annotations.Nullable;

/**
 * Brings what the next commands will look up into the cache: first all their keys, then the members
 * that they name in large collections. It changes nothing, so a wrong guess costs only time.
 */
public final class Lookahead {
  /** Keys beyond these would push the first out of the cache again. */
  private static final int MOST_KEYS = 512;

  private @Nullable Prefetcher keys;
  private @Nullable Prefetcher members;

  /** The member that goes with each of the keys, once there is one. */
  private byte @Nullable [] @Nullable [] memberOf;

  private int commandCount;
  private int keyCount;

  /** Warms a window of one client's commands, and returns the index after it. */
  public static int warm(Database db, @Nullable Command[] commands, byte[][][] requests, int from) {
    Lookahead ahead = new Lookahead();
    int until = ahead.addAll(db, commands, requests, from);
    ahead.fetch();
    return until;
  }

  /** Whether it is time to {@link #fetch}, and to run the commands. */
  public boolean isFull() {
    return commandCount >= Prefetcher.CAPACITY || keyCount >= MOST_KEYS / 2;
  }

  /** Notes commands until this is full, and returns the index after the last. */
  public int addAll(Database db, @Nullable Command[] commands, byte[][][] requests, int from) {
    int next = from;
    for (; next < requests.length && !isFull(); next++) {
      add(db, commands[next], requests[next]);
    }
    return next;
  }

  private void add(Database db, @Nullable Command command, byte[][] args) {
    commandCount++;
    if (command == null) {
      return;
    }
    byte[] member = command.memberIn(args);
    if (member != null || Prefetcher.isWorthwhile(db.table())) {
      for (int i = 0, count = command.keysIn(args); i < count && keyCount < MOST_KEYS; i++) {
        addKey(db.table(), command.keyIn(args, i), member);
      }
    }
  }

  private void addKey(HashTable<?> table, byte[] key, byte @Nullable [] member) {
    keys = keys == null ? new Prefetcher() : keys;
    if (keys.isFull()) {
      fetch();
    }
    keys.add(table, key, 0, key.length);
    if (member != null) {
      memberOf = memberOf == null ? new byte[Prefetcher.CAPACITY][] : memberOf;
      memberOf[keyCount % Prefetcher.CAPACITY] = member;
    }
    keyCount++;
  }

  public void fetch() {
    // One lookup has no other to overlap with.
    if (keys != null && keyCount > 1) {
      keys.fetch(this::addMember);
      memberOf = null;
    }
    if (members != null) {
      members.fetch();
    }
  }

  private void addMember(Object entry, int index) {
    byte[] member = memberOf == null ? null : memberOf[index];
    if (member != null && entry instanceof Headed) {
      HashTable<?> large = Entries.value(entry).memberTable();
      if (large != null && Prefetcher.isWorthwhile(large)) {
        members = members == null ? new Prefetcher() : members;
        members.add(large, member, 0, member.length);
      }
    }
  }
}
