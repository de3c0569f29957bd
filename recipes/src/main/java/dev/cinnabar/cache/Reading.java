package dev.cinnabar.cache;

import org.jspecify.annotations.Nullable;

/**
 * What a read of one entry found.
 *
 * @param value null unless it is a hit, and also for a hit on a remembered "not found"
 * @param millisLeft the entry's time to live, or the greatest long if that was not asked
 */
record Reading<V>(State state, @Nullable V value, long millisLeft) {
  enum State {
    HIT,
    MISSING,
    UNDECODABLE,
    UNAVAILABLE
  }

  static <V> Reading<V> hit(@Nullable V value) {
    return new Reading<>(State.HIT, value, Long.MAX_VALUE);
  }

  static <V> Reading<V> miss(State why) {
    return new Reading<>(why, null, 0);
  }

  boolean isHit() {
    return state == State.HIT;
  }

  Reading<V> expiringIn(long millis) {
    return new Reading<>(state, value, millis);
  }
}
