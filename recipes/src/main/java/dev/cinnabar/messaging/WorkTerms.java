package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import java.time.Duration;

/** What the workers of a queue or of a log's groups follow. A bad choice is refused at once. */
record WorkTerms(Duration lease, int attempts, Backoff backoff) {
  static final WorkTerms DEFAULT =
      new WorkTerms(
          Duration.ofSeconds(30), 10, Backoff.doubling(Duration.ofSeconds(1), Duration.ofHours(1)));

  WorkTerms {
    if (lease.compareTo(Duration.ofMillis(100)) < 0) {
      throw Require.refusal("lease", lease, "must be at least 100 ms");
    }
    Require.lifetime("lease", lease);
    Require.between("attempts", attempts, 1, 1_000_000_000);
    requireNonNull(backoff, "backoff");
  }

  WorkTerms withLease(Duration other) {
    return new WorkTerms(other, attempts, backoff);
  }

  WorkTerms withAttempts(int other) {
    return new WorkTerms(lease, other, backoff);
  }

  WorkTerms withBackoff(Backoff other) {
    return new WorkTerms(lease, attempts, other);
  }
}
