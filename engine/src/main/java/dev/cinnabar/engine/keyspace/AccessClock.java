package dev.cinnabar.engine.keyspace;

/** Keeps 24 bits with each key, from which eviction tells how much the key is used. */
public interface AccessClock {
  int MASK = 0xffffff;

  /** Stamps a key with the second of its last use, which wraps after 194 days. */
  AccessClock RECENCY =
      new AccessClock() {
        @Override
        public int initial(long now) {
          return (int) (now / 1000) & MASK;
        }

        @Override
        public int touched(int stamp, long now) {
          return initial(now);
        }
      };

  /** The stamp of a new key. */
  int initial(long now);

  /** The stamp of a key that is used again. */
  int touched(int stamp, long now);

  /** The counter of uses in a stamp, or -1 if this clock does not count. */
  default int frequency(int stamp, long now) {
    return -1;
  }

  /** How long ago a {@link #RECENCY} stamp was made. */
  static long idleSeconds(int stamp, long now) {
    return (now / 1000 - stamp) & MASK;
  }
}
