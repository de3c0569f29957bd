package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.Value;
import org.jspecify.annotations.Nullable;

/** A value that the running command has opened for writing. */
final class Edit {
  final Database db;
  final byte[] key;
  final Value value;

  /**
   * What the table holds for the key or a copy of that, or null while a new value is not stored
   * yet.
   */
  @Nullable Object entry;

  /** Where the entry was when it was opened. */
  long place = -1;

  /** The entry's extra memory, as last counted. */
  long counted;

  /** Whether the table may disagree with the value, unless it is written back. */
  boolean pending = true;

  @Nullable Edit next;

  Edit(Database db, byte[] key, Value value, @Nullable Object entry) {
    this.db = db;
    this.key = key;
    this.value = value;
    this.entry = entry;
    counted = entry == null ? 0 : Entries.extraMemory(entry);
  }
}
