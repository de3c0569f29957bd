package dev.cinnabar.cache;

import dev.cinnabar.cache.ReadThrough.Loader;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Loads entries again in the background when they are read shortly before they expire. */
final class Refresher<V> {
  /** The kit's threads also renew leases, so slow loaders must not take them all. */
  private static final int AT_ONCE = 4;

  /** An entry whose refresh failed, or is under way, is tried about this often in its margin. */
  private static final int TRIES = 10;

  private final Time time;
  private final ReadThrough<V> readThrough;
  private final long marginMillis;
  private final Shared shared;

  private static final class Shared {
    final Semaphore threads = new Semaphore(AT_ONCE);
    final Set<String> recent = ConcurrentHashMap.newKeySet();
    final Outcomes.Trouble failures;

    Shared(Kit kit) {
      failures = Outcomes.of(kit).trouble("refresh.failures", "A refresh failed");
    }
  }

  /** With a margin of 0, nothing is ever due. */
  Refresher(Kit kit, ReadThrough<V> readThrough, long marginMillis) {
    this.readThrough = readThrough;
    this.marginMillis = marginMillis;
    time = kit.time();
    shared = kit.shared(Shared.class, () -> new Shared(kit));
  }

  boolean isDue(Reading<V> reading) {
    return reading.millisLeft() <= marginMillis && marginMillis > 0 && reading.value() != null;
  }

  /** Does nothing if all its threads are busy: a later read will ask again. */
  void start(List<String> due, Loader<V> loader) {
    if (due.isEmpty() || !shared.threads.tryAcquire()) {
      return;
    }
    List<String> ids = due.stream().filter(shared.recent::add).toList();
    if (ids.isEmpty()) {
      shared.threads.release();
    } else {
      time.alarm(Duration.ofMillis(marginMillis / TRIES), () -> ids.forEach(shared.recent::remove));
      time.execute(() -> refresh(ids, loader));
    }
  }

  private void refresh(List<String> ids, Loader<V> loader) {
    try {
      readThrough.refresh(ids, marginMillis, loader);
    } catch (RuntimeException e) {
      shared.failures.report(ids.get(0), e);
    } finally {
      shared.threads.release();
    }
  }
}
