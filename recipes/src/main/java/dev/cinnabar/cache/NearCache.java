package dev.cinnabar.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies of entries in this process, used only while other clients' writes are being heard.
 *
 * <p>A reader puts an empty slot in the map before it asks the store, and puts the reply in that
 * slot. News of a write removes the slot. So a reply that the news has overtaken lands in a slot
 * that nobody will look at again.
 */
final class NearCache<V> {
  record Limits(long entries, Duration age) {}

  private record Copy<V>(Reading<V> reading, long deadline) {}

  private static final class Slot<V> {
    volatile @Nullable Copy<V> copy;
  }

  private record Wanted<V>(int index, Slot<V> slot) {}

  private final Shelf<V> shelf;
  private final Changes changes;
  private final Time time;
  private final Counter hits;
  private final Map<String, Slot<V>> slots;

  /** A copy ends this long before its entry, so that reads reach the store and refresh it. */
  private final long marginMillis;

  private NearCache(Kit kit, Shelf<V> shelf, Limits limits, long marginMillis) {
    this.shelf = shelf;
    this.marginMillis = marginMillis;
    changes = Changes.of(kit);
    time = kit.time();
    hits = kit.meters().counter("near.hits");
    slots =
        Caffeine.newBuilder()
            .maximumSize(limits.entries())
            .expireAfterWrite(limits.age())
            .ticker(time::nanos)
            .executor(Runnable::run)
            .<String, Slot<V>>build()
            .asMap();
  }

  static <V> NearCache<V> start(Kit kit, Shelf<V> shelf, Limits limits, long marginMillis) {
    NearCache<V> nearCache = new NearCache<>(kit, shelf, limits, marginMillis);
    nearCache.changes.add(nearCache);
    return nearCache;
  }

  Reading<V> read(String id) {
    Reading<V> copy = changes.isLive() ? copyIn(slots.get(id)) : null;
    return copy != null ? copy : read(List.of(id)).get(0);
  }

  List<Reading<V>> read(List<String> ids) {
    if (!changes.isLive()) {
      return shelf.read(ids);
    }
    List<Reading<V>> readings = new ArrayList<>(ids.size());
    List<Wanted<V>> wanted = new ArrayList<>();
    for (String id : ids) {
      Slot<V> slot = slots.computeIfAbsent(id, absent -> new Slot<>());
      Reading<V> copy = copyIn(slot);
      if (copy == null) {
        wanted.add(new Wanted<>(readings.size(), slot));
      }
      readings.add(copy != null ? copy : Reading.miss(Reading.State.MISSING));
    }
    long asked = time.nanos();
    List<Reading<V>> fetched = shelf.read(wanted.stream().map(it -> ids.get(it.index())).toList());
    for (int i = 0; i < wanted.size(); i++) {
      readings.set(wanted.get(i).index(), fetched.get(i));
      keep(wanted.get(i).slot(), fetched.get(i), asked);
    }
    return readings;
  }

  private @Nullable Reading<V> copyIn(@Nullable Slot<V> slot) {
    Copy<V> copy = slot == null ? null : slot.copy;
    if (copy == null || time.nanos() >= copy.deadline()) {
      return null;
    }
    hits.increment();
    return copy.reading();
  }

  private void keep(Slot<V> slot, Reading<V> reading, long asked) {
    if (reading.isHit()) {
      long millis = reading.millisLeft() - (reading.value() == null ? 0 : marginMillis);
      slot.copy = new Copy<>(reading, asked + millis * 1_000_000);
    }
  }

  void forget(String id) {
    slots.remove(id);
  }

  void forgetAll() {
    slots.clear();
  }
}
