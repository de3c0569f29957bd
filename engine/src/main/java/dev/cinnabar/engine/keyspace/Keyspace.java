package dev.cinnabar.engine.keyspace;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All databases of an engine, and what they have in common. Use it with the engine's lock held. */
public final class Keyspace {
  private final Layout layout;
  private final Hooks<KeyspaceListener> listeners = new Hooks<>(new KeyspaceListener[0]);
  private final List<Database> databases = new ArrayList<>();
  private @Nullable Journal journal;
  private AccessClock accessClock = AccessClock.RECENCY;
  private long now;
  private boolean loading;
  private boolean touching = true;
  private @Nullable Edit edits;
  private long nextDeadline = Value.NEVER;

  final Ledger ledger = new Ledger();
  long changes;
  long hits;
  long misses;
  long expiredKeys;
  long expiredParts;

  public Keyspace(Layout layout) {
    this.layout = layout;
  }

  /** Sets the number of databases, before any holds a key. */
  public void setDatabaseCount(int count) {
    databases.clear();
    for (int index = 0; index < count; index++) {
      databases.add(new Database(this, index));
    }
  }

  public List<Database> databases() {
    return databases;
  }

  public Layout layout() {
    return layout;
  }

  public Hooks<KeyspaceListener> listeners() {
    return listeners;
  }

  /** The time in Unix milliseconds. It stands still during a command, transaction or script. */
  public long now() {
    return now;
  }

  public void setNow(long now) {
    this.now = now;
  }

  /** Whether a stored deadline has come. */
  public boolean isDue(long deadline) {
    return deadline != NO_DEADLINE && hasPassed(deadline);
  }

  /** No time has passed while a log is replayed: it holds each expiry where it happened. */
  public boolean hasPassed(long time) {
    return time <= now && !loading;
  }

  public boolean isLoading() {
    return loading;
  }

  public void setLoading(boolean loading) {
    this.loading = loading;
  }

  public AccessClock accessClock() {
    return accessClock;
  }

  public void setAccessClock(AccessClock accessClock) {
    this.accessClock = accessClock;
  }

  public boolean isTouching() {
    return touching;
  }

  /** Sets whether looking a key up counts as using it. */
  public void setTouching(boolean touching) {
    this.touching = touching;
  }

  int initialStamp() {
    return accessClock.initial(now);
  }

  void touch(HashTable<Object> table, long place) {
    if (touching) {
      byte[] array = table.array(place);
      int start = table.start(place);
      Entries.setStamp(array, start, accessClock.touched(Entries.stampAt(array, start), now));
    }
  }

  public @Nullable Journal journal() {
    return journal;
  }

  public void setJournal(@Nullable Journal journal) {
    this.journal = journal;
  }

  public void record(Database db, byte[]... command) {
    if (journal != null) {
      journal.append(db.index(), command);
    }
  }

  /** How many changes commands have made. A command that moves it goes into the journal. */
  public long changes() {
    return changes;
  }

  /** Counts a change to something that is stored but is no key, such as a function library. */
  public void countChange() {
    changes++;
  }

  public void flush(List<Database> doomed) {
    for (Database db : doomed) {
      if (db.size() > 0) {
        Database empty = new Database(this, db.index());
        announceReplacing(db, empty);
        long bytes = db.gate.contents.counted;
        changes += db.size();
        db.gate.replaceContents(empty.gate.contents);
        ledger.retain(bytes);
      }
    }
    changes++;
    for (KeyspaceListener listener : listeners.active()) {
      listener.flushed();
    }
  }

  public void swap(Database first, Database second) {
    if (!first.equals(second)) {
      announceReplacing(first, second);
      announceReplacing(second, first);
      Contents contents = first.gate.contents;
      first.gate.replaceContents(second.gate.contents);
      second.gate.replaceContents(contents);
    }
    changes++;
  }

  private void announceReplacing(Database db, Database incoming) {
    for (KeyspaceListener listener : listeners.active()) {
      listener.replacing(db, incoming);
    }
  }

  /** The heap that all keys and values take. */
  public long memory() {
    return ledger.data();
  }

  public void setAuditor(Ledger.Auditor auditor) {
    ledger.setAuditor(auditor);
  }

  /**
   * Every database's table of {@link Entries} as it is now. Any one thread may read them without
   * the lock, until {@link #releaseSnapshot}.
   */
  public List<HashTable<Object>> snapshot() {
    List<HashTable<Object>> tables = databases.stream().map(db -> db.table().copy()).toList();
    ledger.openSnapshot(tables);
    return tables;
  }

  public void releaseSnapshot() {
    if (ledger.closeSnapshot()) {
      databases.forEach(db -> db.table().reclaim());
    }
  }

  /** At most this much heap is held by snapshots alone, as writes have replaced it. */
  public long snapshotBytes() {
    return ledger.retained();
  }

  /** Nothing expires before this time. */
  public long nextDeadline() {
    return nextDeadline;
  }

  void noteDeadline(long deadline) {
    nextDeadline = Math.min(nextDeadline, deadline);
  }

  /** Removes about {@code limit} of the keys and parts that are due. */
  public void expireDue(int limit) {
    int left = limit;
    nextDeadline = Value.NEVER;
    for (Database db : databases) {
      Contents contents = db.gate.contents;
      if (left > 0 && isDue(contents.keys.nextDeadline())) {
        for (byte[] key : contents.keys.due(now, left)) {
          db.gate.findLive(key);
          left--;
        }
      }
      if (left > 0 && isDue(contents.partlyExpiring.nextDeadline())) {
        for (byte[] key : contents.partlyExpiring.due(now, left)) {
          left -= db.gate.expireParts(key, Math.max(1, left));
        }
      }
      noteDeadline(contents.nextDeadline());
    }
  }

  @Nullable Edit findEdit(Database db, byte[] key) {
    for (Edit edit = edits; edit != null; edit = edit.next) {
      if (edit.db.equals(db) && Arrays.equals(edit.key, key)) {
        return edit;
      }
    }
    return null;
  }

  void addEdit(Edit edit) {
    edit.next = edits;
    edits = edit;
  }

  @Nullable Edit removeEdit(Database db, byte[] key) {
    Edit found = findEdit(db, key);
    if (found != null && found.equals(edits)) {
      edits = found.next;
    }
    for (Edit edit = edits; found != null && edit != null; edit = edit.next) {
      if (found.equals(edit.next)) {
        edit.next = found.next;
      }
    }
    return found;
  }

  /** Closes the values that a command opened. One that failed half-way leaves them whole. */
  public void closeEdits() {
    for (; edits != null; edits = edits.next) {
      if (edits.pending) {
        edits.db.gate.writeBack(edits);
      }
    }
  }

  public long hits() {
    return hits;
  }

  public long misses() {
    return misses;
  }

  public long expiredKeys() {
    return expiredKeys;
  }

  public long expiredParts() {
    return expiredParts;
  }

  public void resetStatistics() {
    hits = 0;
    misses = 0;
    expiredKeys = 0;
    expiredParts = 0;
  }
}
