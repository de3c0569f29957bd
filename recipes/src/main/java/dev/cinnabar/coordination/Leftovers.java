package dev.cinnabar.coordination;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Claims that nobody holds but that the store may still have, after a failed call or a loss. They
 * are released in the background so that others need not wait for them to lapse, and forgotten once
 * they would have.
 */
final class Leftovers {
  private static final Duration RETRY = Duration.ofMillis(250);

  private final Kit kit;
  private final LeaseSteps steps;
  private final Map<Claim, Long> lapseTimes = new ConcurrentHashMap<>();
  private final AtomicBoolean scheduled = new AtomicBoolean();

  Leftovers(Kit kit, LeaseSteps steps) {
    this.kit = kit;
    this.steps = steps;
  }

  void add(Claim claim) {
    lapseTimes.put(claim, kit.time().nanos() + claim.terms.leaseNanos());
    schedule(Duration.ZERO);
  }

  private void schedule(Duration delay) {
    if (!lapseTimes.isEmpty() && scheduled.compareAndSet(false, true)) {
      kit.time().schedule(delay, this::releaseAndRepeat);
    }
  }

  private void releaseAndRepeat() {
    try {
      release();
    } finally {
      scheduled.set(false);
      schedule(RETRY);
    }
  }

  /** One last try, on the caller's thread, with these claims too. */
  void releaseWith(List<Claim> more) {
    more.forEach(claim -> lapseTimes.put(claim, 0L));
    release();
  }

  private void release() {
    List<Claim> claims = List.copyOf(lapseTimes.keySet());
    if (claims.isEmpty()) {
      return;
    }
    List<Reply> replies = kit.tryAll(claims.stream().map(steps::release).toList());
    for (int i = 0; i < claims.size(); i++) {
      if (replies.get(i).failure().isEmpty()) {
        lapseTimes.remove(claims.get(i));
      }
    }
    long now = kit.time().nanos();
    lapseTimes.values().removeIf(lapseTime -> lapseTime <= now);
  }
}
