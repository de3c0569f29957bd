package dev.cinnabar.coordination;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses a store that may evict a held lease, which would let a second holder in. Once the store
 * has passed, it is asked again in the background, at most once a minute.
 */
final class EvictionCheck {
  private static final Logger LOG = LoggerFactory.getLogger(EvictionCheck.class);
  private static final long INTERVAL_NANOS = Duration.ofMinutes(1).toNanos();

  private final Kit kit;
  private final AtomicLong nextCheck = new AtomicLong();
  private volatile boolean passed;

  EvictionCheck(Kit kit) {
    this.kit = kit;
  }

  void require(long now) {
    long due = nextCheck.get();
    if (!passed) {
      Optional<String> objection = objection();
      if (objection.isPresent()) {
        throw new IllegalStateException(
            "Leases of '%s' are refused. %s, or accept the risk with the builder's allowEviction()"
                .formatted(kit.name(), objection.get()));
      }
      nextCheck.set(now + INTERVAL_NANOS);
      passed = true;
    } else if (now >= due && nextCheck.compareAndSet(due, now + INTERVAL_NANOS)) {
      kit.time().execute(this::checkAgain);
    }
  }

  private void checkAgain() {
    try {
      passed = objection().isEmpty();
    } catch (CinnabarException e) {
      LOG.debug("Cannot read the eviction policy now", e);
    }
  }

  private Optional<String> objection() {
    try {
      return kit.evictionPolicy()
          .map(
              policy ->
                  "The store's maxmemory-policy is "
                      + policy
                      + ", so it may evict one that is held: set it to noeviction");
    } catch (RefusedException e) {
      if (!e.code().equals("NOPERM") && !e.code().equals("ERR")) {
        throw e;
      }
      return Optional.of(
          "The store may evict one that is held, and hides its maxmemory-policy (%s): allow INFO"
              .formatted(e.getMessage()));
    }
  }
}
