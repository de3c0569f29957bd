package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.keyspace.Keyspace;

/** How much a key is used, as eviction sees it. A part that is not known is -1. */
record Usage(long idleSeconds, int frequency) {
  static final Usage UNKNOWN = new Usage(-1, -1);

  /** A clock that counts keeps the count in a stamp's lowest byte. */
  static final int MAX_FREQUENCY = 0xff;

  /** A stamp with the part that the keyspace's clock keeps, or else a new key's. */
  int stamp(Keyspace keyspace) {
    AccessClock clock = keyspace.accessClock();
    int fresh = clock.initial(keyspace.now());
    if (clock.equals(AccessClock.RECENCY)) {
      // Half the stamp's range, so that the key does not soon wrap around to look new.
      return fresh - (int) Math.min(Math.max(0, idleSeconds), AccessClock.MASK / 2);
    }
    return frequency < 0 ? fresh : (fresh & ~MAX_FREQUENCY) | frequency;
  }
}
