package dev.cinnabar.engine.keyspace;

/** Hears of writes as they pass the gate. It must not touch the keyspace in return. */
public interface KeyspaceListener {
  /** A key was written, removed or given another deadline. */
  default void changed(Database db, byte[] key) {}

  /** There is something to tell subscribers about a key. */
  default void happened(Database db, byte[] key, Event event) {}

  /** All keys of a database are about to go, or to be swapped for those of {@code incoming}. */
  default void replacing(Database db, Database incoming) {}

  /** {@code FLUSHDB} or {@code FLUSHALL} is done. */
  default void flushed() {}
}
