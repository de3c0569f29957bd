package dev.cinnabar.cache;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

  static List<String> distinct(Collection<String> ids) {
    return List.copyOf(new LinkedHashSet<>(ids));
  }

  /** The values that were found, by id and in order. */
  static <V> Map<String, V> values(List<String> ids, List<Reading<V>> readings) {
    Map<String, V> values = new LinkedHashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      V value = readings.get(i).value();
      if (value != null) {
        values.put(ids.get(i), value);
      }
    }
    return Collections.unmodifiableMap(values);
  }

  boolean isHit() {
    return state == State.HIT;
  }

  Reading<V> expiringIn(long millis) {
    return new Reading<>(state, value, millis);
  }
}
