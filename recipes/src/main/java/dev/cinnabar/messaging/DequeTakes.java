package dev.cinnabar.messaging;

import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes an element in two steps: one leases it, and once it is here another confirms that. If the
 * first reply is lost, the lease lapses and a later take puts the element back.
 */
final class DequeTakes<T> {
  private static final Logger LOG = LoggerFactory.getLogger(DequeTakes.class);
  private static final Step TAKE = Step.writeScript(Deques.class, "deques/take.lua");
  private static final Step CONFIRM = Step.writeScript(Deques.class, "deques/confirm.lua");
  private static final Duration RETRY = Duration.ofMillis(250);

  private final Kit kit;
  private final Parcels<T> parcels;
  private final DequeWaits waits;
  private final Duration lease;
  private final String client = UUID.randomUUID().toString();
  private final AtomicLong tokens = new AtomicLong();

  DequeTakes(Kit kit, Parcels<T> parcels) {
    this.kit = kit;
    this.parcels = parcels;
    waits = kit.shared(DequeWaits.class, () -> new DequeWaits(kit));
    // Long enough for both steps to use up their time.
    lease = kit.timeout().multipliedBy(3);
  }

  Optional<T> take(DequeKeys keys, String end, Duration wait) {
    long deadline = kit.time().nanosAfter(Require.notNegative("wait", wait));
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Optional<T> element = poll(keys, end);
      return element.isPresent() || wait.isZero()
          ? element
          : waits.until(deadline, keys.list().name(), () -> poll(keys, end));
    } catch (InterruptedException e) {
      throw Time.cancelled("an element");
    }
  }

  Optional<T> poll(DequeKeys keys, String end) {
    while (true) {
      String token = end + client + "-" + tokens.incrementAndGet();
      Reply stored = kit.run(TAKE.on(keys.all()).with(token, lease.toMillis()));
      if (stored.isNull()) {
        return Optional.empty();
      }
      T element = decodeOrSetAside(keys, token, stored);
      if (confirm(CONFIRM.on(keys.all()).with(token))) {
        return Optional.of(element);
      }
    }
  }

  private T decodeOrSetAside(DequeKeys keys, String token, Reply stored) {
    try {
      return parcels.decode(stored);
    } catch (CodecException e) {
      kit.run(CONFIRM.on(keys.withUnreadable()).with(token));
      throw new CodecException(
          "An element cannot be decoded, and was moved to the list " + keys.unreadable(), e);
    }
  }

  /** False if this thread was paused for so long that the element has been put back. */
  private boolean confirm(Call confirmation) {
    try {
      return kit.run(confirmation).asBoolean();
    } catch (OutcomeUnknownException e) {
      // The store may have let go of it, so the caller must get it, at the risk of a repeat.
      confirmLater(confirmation, kit.time().nanosAfter(lease));
      return true;
    }
  }

  private void confirmLater(Call confirmation, long lapse) {
    kit.time()
        .schedule(
            RETRY,
            () -> {
              try {
                kit.run(confirmation);
              } catch (CinnabarException e) {
                if (kit.time().nanos() < lapse) {
                  confirmLater(confirmation, lapse);
                } else {
                  LOG.warn("An element of '{}' may be taken a second time", kit.name(), e);
                }
              }
            });
  }
}
