package dev.cinnabar.coordination;

import dev.cinnabar.check.Require;
import java.time.Duration;

/** The options of one {@link Locks} or {@link Semaphores}. A lock has one permit. */
record LeaseTerms(int permits, long leaseMillis, boolean allowsEviction) {
  private static final Duration DEFAULT = Duration.ofSeconds(30);
  private static final Duration SHORTEST = Duration.ofMillis(100);
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final long LONGEST_TICK_NANOS = 1_000_000_000;

  static LeaseTerms of(int permits) {
    Require.atLeast("permits", permits, 1);
    return new LeaseTerms(permits, DEFAULT.toMillis(), false);
  }

  LeaseTerms withLease(Duration lease) {
    Require.between("lease", lease, SHORTEST, LONGEST);
    return new LeaseTerms(permits, lease.toMillis(), allowsEviction);
  }

  LeaseTerms allowingEviction() {
    return new LeaseTerms(permits, leaseMillis, true);
  }

  long leaseNanos() {
    return leaseMillis * 1_000_000;
  }

  long renewalNanos() {
    return leaseNanos() / 3;
  }

  /** The last tenth allows for clocks that run at different rates, and for telling the holder. */
  long trustedNanos() {
    return leaseNanos() - leaseNanos() / 10;
  }

  /** How often a held lease is looked at: often enough to tell of a loss within that tenth. */
  long tickNanos() {
    return Math.min(leaseNanos() / 20, LONGEST_TICK_NANOS);
  }
}
