package dev.cinnabar.coordination;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** The options of one {@link Locks} or {@link Semaphores}. A lock has one permit. */
record LeaseTerms(int permits, long leaseMillis, boolean allowsEviction) {
  private static final Duration DEFAULT = Duration.ofSeconds(30);
  private static final Duration SHORTEST = Duration.ofMillis(100);
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final long LONGEST_TICK_NANOS = 1_000_000_000;

  static LeaseTerms of(int permits) {
    if (permits < 1) {
      throw new IllegalArgumentException("permits is " + permits + ", but must be at least 1");
    }
    return new LeaseTerms(permits, DEFAULT.toMillis(), false);
  }

  LeaseTerms withLease(Duration lease) {
    if (requireNonNull(lease, "lease").compareTo(SHORTEST) < 0 || lease.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "lease is " + lease + ", but must be from 100 ms to 1 day");
    }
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
