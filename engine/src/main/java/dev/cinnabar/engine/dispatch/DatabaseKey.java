package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.text.ByteString;

/** A key in a database, as the key of a Java map. */
public record DatabaseKey(Database db, ByteString name) implements Comparable<DatabaseKey> {
  public static DatabaseKey of(Database db, byte[] key) {
    return new DatabaseKey(db, new ByteString(key));
  }

  public byte[] key() {
    return name.bytes();
  }

  @Override
  public int compareTo(DatabaseKey other) {
    int byDatabase = Integer.compare(db.index(), other.db.index());
    return byDatabase != 0 ? byDatabase : name.compareTo(other.name);
  }
}
