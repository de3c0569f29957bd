package dev.cinnabar.faults.history;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One lock that all processes want. */
final class Holds implements Workload {
  /** A time for all of which the lease said that it was held. */
  private record Hold(Op op, long token, long start, long end) {
    static Hold of(Op op) {
      long[] noted = Stream.of(op.result().split(" ")).mapToLong(Long::parseLong).toArray();
      return new Hold(op, noted[0], noted[1], noted[2]);
    }
  }

  /** For so long after a grant, its process may pass the lock among its own threads. */
  private static final long HAND_OVER_NANOS = 50_000_000;

  private final Locks locks;

  Holds(Cinnabar cinnabar) {
    locks = Locks.builder(cinnabar, "history").lease(Duration.ofSeconds(2)).build();
  }

  @Override
  public String run(long number) {
    return locks.tryAcquire("one", Duration.ofSeconds(1)).map(Holds::hold).orElse("");
  }

  private static String hold(Lease lease) {
    long start = System.nanoTime();
    LockSupport.parkNanos(5_000_000);
    long end = System.nanoTime();
    boolean held = lease.isHeld();
    lease.release();
    return held ? lease.token() + " " + start + " " + end : "";
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    List<Hold> holds =
        history.stream()
            .filter(op -> op.isDone() && !op.result().isEmpty())
            .map(Hold::of)
            .sorted(comparingLong(Hold::token))
            .toList();
    assertThat(holds).extracting(Hold::token).doesNotHaveDuplicates();
    int overlaps = 0;
    for (int i = 1; i < holds.size(); i++) {
      Hold lower = holds.get(i - 1);
      Hold higher = holds.get(i);
      if (higher.start() < lower.end()) {
        long earliestGrant = lower.op().start() - HAND_OVER_NANOS;
        assertThat(losses.touch(earliestGrant, lower.end()))
            .as("a failover between %s and %s, which overlap", lower, higher)
            .isTrue();
        assertThat(earliestGrant).as("%s after %s", lower, higher).isLessThan(higher.start());
        overlaps++;
      }
    }
    return "%d holds, %d overlaps in failovers".formatted(holds.size(), overlaps);
  }
}
