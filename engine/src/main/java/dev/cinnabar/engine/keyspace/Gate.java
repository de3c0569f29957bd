package dev.cinnabar.engine.keyspace;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.structure.Arena;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a database's keys change. It copies what a snapshot still needs, counts
 * memory, keeps deadlines scheduled, marks the command for the journal, and tells the listeners:
 * {@code WATCH}, tracking, notifications and blocked clients.
 */
final class Gate {
  private static final byte[] DEL = Bytes.of("DEL");
  private static final byte[] HDEL = Bytes.of("HDEL");

  private final Keyspace keyspace;
  private final Database db;
  Contents contents;

  Gate(Keyspace keyspace, Database db) {
    this.keyspace = keyspace;
    this.db = db;
    contents = new Contents(keyspace.layout());
  }

  void replaceContents(Contents incoming) {
    keyspace.ledger.resize(incoming.counted - contents.counted);
    contents = incoming;
  }

  /** The key's place in the table, once whatever is due of it has gone. */
  long findLive(byte[] key) {
    HashTable<Object> keys = contents.keys;
    long place = keys.find(key);
    if (place < 0) {
      return place;
    }
    if (keyspace.isDue(keys.deadline(place))) {
      keyspace.expiredKeys++;
      lapse(key, Event.EXPIRED);
      return keys.find(key);
    }
    if (contents.partlyExpiring.size() > 0
        && keys.object(place) instanceof Headed held
        && keyspace.isDue(Entries.value(held).nextDeadline())) {
      expireParts(key, Integer.MAX_VALUE);
      return keys.find(key);
    }
    return place;
  }

  @Nullable Value lookUp(byte[] key, boolean touch) {
    Edit edit = keyspace.findEdit(db, key);
    if (edit != null) {
      return edit.entry == null ? null : edit.value;
    }
    long place = findLive(key);
    if (place < 0) {
      return null;
    }
    if (touch) {
      keyspace.touch(contents.keys, place);
    }
    return Entries.value(contents.keys, place);
  }

  /** Opens the key if it holds the given kind, or any kind if that is null. */
  @Nullable Value open(byte[] key, @Nullable Kind kind) {
    Edit edit = keyspace.findEdit(db, key);
    if (edit != null) {
      edit.pending = true;
      return edit.value;
    }
    long place = findLive(key);
    if (place < 0) {
      return null;
    }
    if (contents.keys.isShared(place) && isWanted(Entries.value(contents.keys, place), kind)) {
      keyspace.ledger.requireRoomToCopy(Entries.memory(contents.keys, place));
      unshare(place);
    }
    keyspace.touch(contents.keys, place);
    Object entry = contents.keys.entry(place);
    Value value = Entries.value(entry);
    if (isWanted(value, kind)) {
      Edit opened = new Edit(db, key, value, entry);
      opened.place = place;
      // The table sees nothing of what happens to a copy, so an unreported one is simply dropped.
      opened.pending = contents.keys.address(place) == Arena.NONE;
      keyspace.addEdit(opened);
    }
    return value;
  }

  private static boolean isWanted(Value value, @Nullable Kind kind) {
    return kind == null || value.kind() == kind;
  }

  private void unshare(long place) {
    Object entry = contents.keys.object(place);
    keyspace.ledger.retain(Entries.memory(contents.keys, place));
    Object copy = entry == null ? contents.keys.entry(place) : Entries.copy(entry);
    contents.keys.replace(place, copy);
    contents.valueBytes += Entries.extraMemory(copy) - Entries.extraMemory(entry);
    recount();
  }

  void changed(byte[] key, @Nullable Event event) {
    Edit edit = keyspace.findEdit(db, key);
    if (edit == null) {
      throw new IllegalStateException("The key was not opened for writing");
    }
    keyspace.changes++;
    commit(edit, event);
  }

  private void commit(Edit edit, @Nullable Event event) {
    boolean emptied = edit.value.isEmpty();
    if (edit.entry == null && emptied) {
      return;
    }
    if (edit.entry == null) {
      edit.entry = Entries.of(edit.key, edit.value, keyspace.initialStamp());
      add(contents.keys.find(edit.key), edit.key, edit.entry, edit.value);
      edit.counted = Entries.extraMemory(edit.entry);
      edit.pending = false;
    } else {
      writeBack(edit);
    }
    if (event != null) {
      signal(edit.key, event);
    }
    if (emptied) {
      remove(contents.keys.find(edit.key), edit.key);
      db.announce(edit.key, Event.DEL);
    }
  }

  /** Makes the table and the counts agree with an open value that the table has an entry for. */
  void writeBack(Edit edit) {
    Object old = edit.entry;
    if (old == null) {
      return;
    }
    Object entry = Entries.updated(old, edit.key, edit.value);
    if (entry != old || entry instanceof byte[]) {
      contents.keys.replace(contents.keys.findAgain(edit.key, edit.place), entry);
      edit.entry = entry;
    }
    if (entry instanceof Headed || old instanceof Headed) {
      long extra = Entries.extraMemory(entry);
      contents.valueBytes += extra - edit.counted;
      edit.counted = extra;
      schedulePartsOf(edit.key, edit.value);
    }
    recount();
    edit.pending = false;
  }

  void store(byte[] key, Value value, long deadline, @Nullable Event event) {
    close(key);
    long place = findLive(key);
    if (place < 0) {
      place = add(place, key, Entries.of(key, value, keyspace.initialStamp()), value);
    } else {
      overwrite(place, key, value);
    }
    if (deadline != Database.KEEP_DEADLINE) {
      schedule(place, deadline);
    }
    keyspace.changes++;
    signal(key, event);
  }

  private long add(long absent, byte[] key, Object entry, Value value) {
    long place = contents.keys.insert(absent, entry);
    if (entry instanceof Headed) {
      contents.valueBytes += Entries.extraMemory(entry);
      schedulePartsOf(key, value);
    }
    recount();
    db.announce(key, Event.NEW);
    return place;
  }

  private void overwrite(long place, byte[] key, Value value) {
    keyspace.touch(contents.keys, place);
    if (!Entries.overwrite(contents.keys, place, value)) {
      Object entry = Entries.of(key, value, Entries.stamp(contents.keys, place));
      discount(place);
      contents.keys.replace(place, entry);
      contents.valueBytes += Entries.extraMemory(entry);
      schedulePartsOf(key, value);
      recount();
    }
  }

  void setDeadline(byte[] key, long deadline, Event event) {
    schedule(contents.keys.find(key), deadline);
    keyspace.changes++;
    signal(key, event);
  }

  private void schedule(long place, long deadline) {
    contents.keys.setDeadline(place, deadline);
    if (deadline != NO_DEADLINE) {
      keyspace.noteDeadline(deadline);
      recount();
    }
  }

  private void schedulePartsOf(byte[] key, Value value) {
    long deadline = value.nextDeadline();
    contents.setPartDeadline(key, deadline);
    keyspace.noteDeadline(deadline);
  }

  boolean delete(byte[] key, @Nullable Event event) {
    close(key);
    long place = findLive(key);
    if (place < 0) {
      return false;
    }
    remove(place, key);
    keyspace.changes++;
    signal(key, event);
    return true;
  }

  /** Removes a key that no command asked to remove. */
  void lapse(byte[] key, Event event) {
    remove(contents.keys.find(key), key);
    keyspace.record(db, DEL, key);
    signal(key, event);
  }

  /** Removes up to about {@code limit} due parts of a key's value, and says how many. */
  int expireParts(byte[] key, int limit) {
    long place = contents.keys.find(key);
    if (contents.keys.isShared(place)) {
      unshare(place);
    }
    Object entry = contents.keys.entry(place);
    Edit edit = new Edit(db, key, Entries.value(entry), entry);
    List<byte[]> parts = edit.value.removeDue(keyspace.now(), limit);
    if (!parts.isEmpty()) {
      List<byte[]> command = new ArrayList<>(List.of(HDEL, key));
      command.addAll(parts);
      keyspace.record(db, command.toArray(byte[][]::new));
      keyspace.expiredParts += parts.size();
    }
    commit(edit, parts.isEmpty() ? null : Event.FIELDS_EXPIRED);
    return parts.size();
  }

  private void close(byte[] key) {
    Edit edit = keyspace.removeEdit(db, key);
    if (edit != null) {
      writeBack(edit);
    }
  }

  private void remove(long place, byte[] key) {
    keyspace.removeEdit(db, key);
    discount(place);
    contents.keys.remove(place);
    contents.setPartDeadline(key, Value.NEVER);
    recount();
  }

  private void recount() {
    long change = contents.memory() - contents.counted;
    contents.counted += change;
    keyspace.ledger.resize(change);
  }

  private void discount(long place) {
    contents.valueBytes -= Entries.extraMemory(contents.keys.object(place));
    if (contents.keys.isShared(place)) {
      keyspace.ledger.retain(Entries.memory(contents.keys, place));
    }
  }

  private void signal(byte[] key, @Nullable Event event) {
    for (KeyspaceListener listener : keyspace.listeners().active()) {
      listener.changed(db, key);
    }
    if (event != null) {
      db.announce(key, event);
    }
  }
}
