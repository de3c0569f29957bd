package dev.cinnabar.coordination;

import dev.cinnabar.Cinnabar;
import java.time.Duration;
import java.util.Optional;

/**
 * A number of permits for each id, shared by all processes. A permit is a {@link Lease}, so that of
 * a dead holder comes back. Waiting, failures and interrupts are as for {@link Locks}.
 *
 * <pre>{@code
 * try (Lease permit = Semaphores.of(cinnabar, "exports", 3).acquire("acme")) {
 *   export("acme");
 * }
 * }</pre>
 *
 * <p>The number of permits is not stored: each client admits a holder while there are fewer than
 * its own number. So a new deployment can change it, and no holder is turned out.
 */
public final class Semaphores {
  private final Lessor lessor;
  private final LeaseTerms terms;

  private Semaphores(Lessor lessor, LeaseTerms terms) {
    this.lessor = lessor;
    this.terms = terms;
  }

  /** Semaphores with leases of 30 seconds. */
  public static Semaphores of(Cinnabar cinnabar, String name, int permits) {
    return builder(cinnabar, name, permits).build();
  }

  public static LeaseBuilder<Semaphores> builder(Cinnabar cinnabar, String name, int permits) {
    return new LeaseBuilder<>(cinnabar.kit("semaphore", name), permits, Semaphores::new);
  }

  /**
   * Waits for a permit for as long as it takes, even if this thread took all of them: it may have
   * passed them to others.
   */
  public Lease acquire(String id) {
    return lessor.acquire(id, terms, /* refuseReentry= */ false);
  }

  /** Takes a permit if one is free that nobody waits for. */
  public Optional<Lease> tryAcquire(String id) {
    return tryAcquire(id, Duration.ZERO);
  }

  /** Waits for a permit for a time, which a call to the store that is under way may outlast. */
  public Optional<Lease> tryAcquire(String id, Duration wait) {
    return lessor.tryAcquire(id, terms, wait);
  }

  /** How many permits nobody holds. It may have changed by the time this returns. */
  public int available(String id) {
    return Math.max(0, terms.permits() - lessor.countHolders(id));
  }
}
