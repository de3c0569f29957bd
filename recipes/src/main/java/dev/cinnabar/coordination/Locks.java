package dev.cinnabar.coordination;

import dev.cinnabar.Cinnabar;
import java.time.Duration;
import java.util.Optional;

/**
 * A lock for each id, which one thread of all processes holds at a time. Waiting processes are
 * served in turn. A hold is a {@link Lease}: it renews itself, lapses if its process dies, and has
 * a fencing token that is greater than that of every hold before it.
 *
 * <pre>{@code
 * try (Lease lease = Locks.of(cinnabar, "orders").acquire("7")) {
 *   database.update(order, lease.token());
 * }
 * }</pre>
 *
 * <p>Locks fail closed. Each way to acquire throws a {@link dev.cinnabar.error.CinnabarException}
 * if the store, or its replica where it has one, does not confirm the hold, and an {@link
 * IllegalStateException} if the store may evict keys or the Cinnabar closes. After any exception
 * the caller holds nothing.
 *
 * <p>An interrupt ends a wait with a {@link java.util.concurrent.CancellationException}, and stays
 * set. It does not end a call to the store, so an interrupted thread may still get its lease.
 */
public final class Locks {
  private final Lessor lessor;
  private final LeaseTerms terms;

  private Locks(Lessor lessor, LeaseTerms terms) {
    this.lessor = lessor;
    this.terms = terms;
  }

  /** Locks with leases of 30 seconds. All instances of one name are the same locks. */
  public static Locks of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static LeaseBuilder<Locks> builder(Cinnabar cinnabar, String name) {
    return new LeaseBuilder<>(cinnabar.kit("lock", name), 1, Locks::new);
  }

  /**
   * Waits for the lock for as long as it takes.
   *
   * @throws IllegalStateException if this thread took the lock through this Cinnabar and it is
   *     still held, as locks are not reentrant and the wait might never end
   */
  public Lease acquire(String id) {
    return lessor.acquire(id, terms, /* refuseReentry= */ true);
  }

  /** Takes the lock if it is free and nobody waits for it. */
  public Optional<Lease> tryAcquire(String id) {
    return tryAcquire(id, Duration.ZERO);
  }

  /** Waits for the lock for a time, which a call to the store that is under way may outlast. */
  public Optional<Lease> tryAcquire(String id, Duration wait) {
    return lessor.tryAcquire(id, terms, wait);
  }

  /** Whether any process holds the lock. It may have changed by the time this returns. */
  public boolean isLocked(String id) {
    return lessor.countHolders(id) > 0;
  }
}
