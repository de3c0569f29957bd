package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Keyspace;

/** How much a key is used, as eviction sees it. A part that is not known is -1. */
public record Usage(long idleSeconds, int frequency) {
  static final Usage UNKNOWN = new Usage(-1, -1);

  static final int MAX_FREQUENCY = 0xff;

  /** Gives a key that exists the part that the keyspace's clock keeps. */
  void applyTo(Keyspace keyspace, Database db, byte[] key) {
    AccessClock clock = keyspace.accessClock();
    boolean recency = clock.equals(AccessClock.RECENCY);
    if (recency && idleSeconds >= 0) {
      long idle = Math.min(idleSeconds, AccessClock.MASK / 2);
      db.setStamp(key, clock.initial(keyspace.now()) - (int) idle);
    } else if (!recency && frequency >= 0) {
      db.setStamp(key, (clock.initial(keyspace.now()) & ~MAX_FREQUENCY) | frequency);
    }
  }
}
