package dev.cinnabar.social;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks for journaled work that any process left unfinished, until the Cinnabar closes. */
final class Repairs {
  private static final Logger LOG = LoggerFactory.getLogger(Repairs.class);
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

  private final Kit kit;
  private final Counter postponed;
  private final AtomicLong quietUntil = new AtomicLong();

  Repairs(Kit kit) {
    this.kit = kit;
    postponed = kit.meters().counter("postponed");
  }

  void repeat(Runnable round) {
    // On another thread, or advancing a manual clock by a month would run millions of rounds.
    kit.time().alarm(PERIOD, () -> kit.time().execute(() -> runAndRepeat(round)));
  }

  private void runAndRepeat(Runnable round) {
    try {
      round.run();
    } catch (CinnabarException e) {
      LOG.debug("Cannot look for unfinished writes of {}", kit.name(), e);
    } finally {
      repeat(round);
    }
  }

  /** Notes that journaled work failed and stays for a later round, unless by our closing. */
  void postpone(CinnabarException cause) {
    if (kit.time().isStopped()) {
      return;
    }
    postponed.increment();
    long until = quietUntil.get();
    if (kit.time().nanos() >= until
        && quietUntil.compareAndSet(until, kit.time().nanosAfter(BETWEEN_WARNINGS))) {
      LOG.warn("A write of {} will be finished later: {}", kit.name(), cause.getMessage());
    }
  }
}
