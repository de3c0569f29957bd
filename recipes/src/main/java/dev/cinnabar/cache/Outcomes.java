package dev.cinnabar.cache;

import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts how reads end. Trouble that callers are not shown is also logged, but never in floods. */
final class Outcomes {
  private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);
  private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

  private final Kit kit;
  private final Counter hits;
  private final Counter misses;
  private final Trouble undecodable;
  private final Trouble storeFailures;

  /** One kind of trouble. */
  final class Trouble {
    private final Counter counter;
    private final String message;
    private final AtomicLong quietUntil = new AtomicLong();

    private Trouble(String meter, String message) {
      counter = kit.meters().counter(meter);
      this.message = message;
    }

    void report(String id, Object cause) {
      counter.increment();
      long until = quietUntil.get();
      if (kit.time().nanos() >= until
          && quietUntil.compareAndSet(until, kit.time().nanosAfter(BETWEEN_WARNINGS))) {
        LOG.warn(
            "{} ('{}' in {}): {}", message, Escapes.escape(id), kit.name(), String.valueOf(cause));
      }
    }
  }

  private Outcomes(Kit kit) {
    this.kit = kit;
    hits = kit.meters().counter("hits");
    misses = kit.meters().counter("misses");
    undecodable = trouble("undecodable", "The stored value cannot be read, and counts as a miss");
    storeFailures = trouble("store.failures", "The store failed, and was done without");
  }

  static Outcomes of(Kit kit) {
    return kit.shared(Outcomes.class, () -> new Outcomes(kit));
  }

  Trouble trouble(String meter, String message) {
    return new Trouble(meter, message);
  }

  <V> Reading<V> count(Reading<V> reading) {
    (reading.isHit() ? hits : misses).increment();
    return reading;
  }

  <V> List<Reading<V>> countAll(List<Reading<V>> readings) {
    readings.forEach(this::count);
    return readings;
  }

  <V> List<Reading<V>> allUnavailable(List<String> ids, CinnabarException cause) {
    return ids.stream().map(id -> this.<V>unavailable(id, cause)).toList();
  }

  <V> Reading<V> undecodable(String id, Object cause) {
    undecodable.report(id, cause);
    return Reading.miss(State.UNDECODABLE);
  }

  <V> Reading<V> unavailable(String id, CinnabarException cause) {
    storeFailures.report(id, cause);
    return Reading.miss(State.UNAVAILABLE);
  }
}
