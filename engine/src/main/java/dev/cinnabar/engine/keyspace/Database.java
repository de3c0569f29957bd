package dev.cinnabar.engine.keyspace;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * One numbered database, as handlers see it. A key whose deadline has come is gone.
 *
 * <p>To change a value, open it with {@link #edit}, change it, and call {@link #changed}. Check
 * every argument before the first change, since nothing is undone. A value from any method here is
 * good for the running command only; one from {@link #read} must not be changed, and is outdated by
 * a write to its key.
 */
public final class Database {
  /** As a deadline to store with: whatever the key has now. */
  public static final long KEEP_DEADLINE = -1;

  private final Keyspace keyspace;
  private final int index;
  final Gate gate;

  Database(Keyspace keyspace, int index) {
    this.keyspace = keyspace;
    this.index = index;
    gate = new Gate(keyspace, this);
  }

  public int index() {
    return index;
  }

  public int size() {
    return table().size();
  }

  /** The table of {@link Entries}, for reading only. It may hold keys that are due. */
  public HashTable<Object> table() {
    return gate.contents.keys;
  }

  /** The value, counting as a use of the key and as a hit or a miss. */
  public @Nullable Value read(byte[] key) {
    Value value = gate.lookUp(key, true);
    if (value == null) {
      keyspace.misses++;
      announce(key, Event.MISS);
    } else {
      keyspace.hits++;
    }
    return value;
  }

  /** The value, or a {@code WRONGTYPE} error. */
  public <V extends Value> @Nullable V read(byte[] key, ValueType<V> type) {
    return as(read(key), type);
  }

  /** As {@link #read}, but leaves the time of the key's last use alone. */
  public @Nullable Value inspect(byte[] key) {
    boolean touching = keyspace.isTouching();
    keyspace.setTouching(false);
    Value value = read(key);
    keyspace.setTouching(touching);
    return value;
  }

  /** The value, leaving no trace in the statistics. */
  public @Nullable Value peek(byte[] key) {
    return gate.lookUp(key, false);
  }

  public <V extends Value> @Nullable V peek(byte[] key, ValueType<V> type) {
    return as(peek(key), type);
  }

  public boolean contains(byte[] key) {
    return peek(key) != null;
  }

  /** Opens a value for writing. Opening a key again gives the same object. */
  public <V extends Value> @Nullable V edit(byte[] key, ValueType<V> type) {
    return as(gate.open(key, type.kind()), type);
  }

  /** As {@link #edit}. A missing key gets an empty value, which only {@link #changed} stores. */
  public <V extends Value> V editOrCreate(byte[] key, ValueType<V> type) {
    V value = edit(key, type);
    if (value == null) {
      value = type.create();
      keyspace.addEdit(new Edit(this, key, value, null));
    }
    return value;
  }

  /** Reports that an open value has changed. The key goes if the value is now empty. */
  public void changed(byte[] key, Event event) {
    gate.changed(key, event);
  }

  /** Reports a change that is to be stored, but that watchers and subscribers do not hear of. */
  public void changedQuietly(byte[] key) {
    gate.changed(key, null);
  }

  /** Replaces the key, whatever it holds, with a value that no key has. It gets no deadline. */
  public void store(byte[] key, Value value, Event event) {
    store(key, value, NO_DEADLINE, event);
  }

  /** Storing an empty value deletes the key. With a null event, the caller announces its own. */
  public void store(byte[] key, Value value, long deadline, @Nullable Event event) {
    if (value.isEmpty()) {
      delete(key, Event.DEL);
    } else {
      gate.store(key, value, deadline, event);
    }
  }

  /** Whether there was a key to delete. With a null event, the caller announces its own. */
  public boolean delete(byte[] key, @Nullable Event event) {
    return gate.delete(key, event);
  }

  /** Deletes a key in silence, and gives its value to be stored elsewhere. */
  public @Nullable Value take(byte[] key) {
    Value value = gate.open(key, null);
    delete(key, null);
    return value;
  }

  /** Deletes a key on the engine's own account, so that the journal must be told. */
  public void evict(byte[] key) {
    gate.lapse(key, Event.EVICTED);
  }

  /** The key's deadline in Unix milliseconds, or {@link HashTable#NO_DEADLINE}. */
  public long deadline(byte[] key) {
    long place = gate.findLive(key);
    return place < 0 ? NO_DEADLINE : table().deadline(place);
  }

  /** Sets or clears the deadline of a key that exists. */
  public void setDeadline(byte[] key, long deadline, Event event) {
    gate.setDeadline(key, deadline, event);
  }

  /** The {@link AccessClock}'s stamp on a key that exists. */
  public int stamp(byte[] key) {
    return Entries.stamp(table(), table().find(key));
  }

  public void setStamp(byte[] key, int stamp) {
    long place = table().find(key);
    Entries.setStamp(table().array(place), table().start(place), stamp & AccessClock.MASK);
  }

  /** Tells subscribers of an event that goes with a change reported in another way. */
  public void announce(byte[] key, Event event) {
    for (KeyspaceListener listener : keyspace.listeners().active()) {
      listener.happened(this, key, event);
    }
  }

  /** How many keys have parts that expire. */
  public int partlyExpiring() {
    return gate.contents.partlyExpiring.size();
  }

  @SuppressWarnings("unchecked") // Each kind has one class.
  private static <V extends Value> @Nullable V as(@Nullable Value value, ValueType<V> type) {
    if (value != null && value.kind() != type.kind()) {
      throw Errors.wrongType();
    }
    return (V) value;
  }
}
