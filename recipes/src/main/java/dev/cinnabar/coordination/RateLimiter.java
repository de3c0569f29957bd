package dev.cinnabar.coordination;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Limits how often each subject, such as a user, may do something, across all processes.
 *
 * <pre>{@code
 * var api = RateLimiter.of(cinnabar, "api", 100, Duration.ofMinutes(1));
 * boolean allowed = api.tryAcquire("ann").allowed();
 * }</pre>
 *
 * <p>By default no window of the period's length admits more than the limit. A rejected call uses
 * nothing, and an idle subject leaves no key. Time is the store's, so clients' clocks do not
 * matter. The store holds only what was used: a client with another limit applies its own to that.
 *
 * <p>An interrupt ends a wait with a {@link java.util.concurrent.CancellationException}, takes no
 * permit, and stays set.
 */
public final class RateLimiter {
  private static final Logger LOG = LoggerFactory.getLogger(RateLimiter.class);
  private static final Step DEL = Step.writeCommand("DEL");
  private static final Duration RETRY_IN_OUTAGE = Duration.ofSeconds(1);

  /**
   * The answer to a request for permits.
   *
   * @param remaining the permits that the subject could still take at that moment
   * @param retryAfter zero if allowed, or else how long until the same request fits, if no other
   *     takes the permits first
   */
  public record Decision(boolean allowed, long remaining, Duration retryAfter) {}

  /** What a request gets when the store cannot be reached or answers with an error. */
  public enum Outage {
    /** The {@link CinnabarException}. This is the default. */
    THROW,
    /** A rejection, with a second to wait. */
    REJECT,
    /** An admission that may not be counted, so the limit does not hold meanwhile. */
    ALLOW
  }

  private final Kit kit;
  private final Rate rate;
  private final Outage outage;
  private final Counter admitted;
  private final Counter rejected;
  private final Counter failures;
  private final Timer waits;
  private volatile boolean failing;

  private RateLimiter(Builder builder) {
    kit = builder.kit;
    rate = builder.rate;
    outage = builder.outage;
    admitted = kit.meters().counter("admitted");
    rejected = kit.meters().counter("rejected");
    failures = kit.meters().counter("failures");
    waits = kit.meters().timer("waits");
  }

  /**
   * A sliding window. A permit comes back one period after it was taken, or with a limit over 64 up
   * to a 64th of the period later, which keeps a subject's state near 1 KB at most.
   */
  public static RateLimiter of(Cinnabar cinnabar, String name, long limit, Duration period) {
    return builder(cinnabar, name, limit, period).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, long limit, Duration period) {
    return new Builder(cinnabar.kit("limiter", name), Rate.slidingWindow(limit, period));
  }

  /** Takes one permit if there is one, without waiting. */
  public Decision tryAcquire(String id) {
    return tryAcquire(id, 1);
  }

  /**
   * Takes all of these permits or none, without waiting.
   *
   * @throws IllegalArgumentException if the cost is below 1, or too large ever to be admitted
   */
  public Decision tryAcquire(String id, long cost) {
    return counted(decide(id, cost));
  }

  /** Like {@link #tryAcquire(String, long, Duration)}, for one permit. */
  public Decision tryAcquire(String id, Duration maxWait) {
    return tryAcquire(id, 1, maxWait);
  }

  /**
   * Waits for permits, but gives up as soon as they cannot come in time. Waiters form no queue, so
   * cheap requests can keep a costly one waiting.
   */
  public Decision tryAcquire(String id, long cost, Duration maxWait) {
    Require.notNegative("maxWait", maxWait);
    Time time = kit.time();
    long start = time.nanos();
    long deadline = time.nanosAfter(maxWait);
    Decision decision = decide(id, cost);
    if (isWorthWaiting(decision, deadline)) {
      try {
        do {
          time.sleep(decision.retryAfter());
          decision = decide(id, cost);
        } while (isWorthWaiting(decision, deadline));
      } catch (InterruptedException e) {
        throw Time.cancelled("permits for '%s'".formatted(id));
      } finally {
        waits.record(time.nanos() - start, TimeUnit.NANOSECONDS);
      }
    }
    return counted(decision);
  }

  /** Waits for one permit, however long it takes. */
  public void acquire(String id) {
    acquire(id, 1);
  }

  /** Waits for permits, however long it takes. */
  public void acquire(String id, long cost) {
    tryAcquire(id, cost, ChronoUnit.FOREVER.getDuration());
  }

  /** The permits that a subject could take now. In an outage it throws, whatever the policy. */
  public long remaining(String id) {
    return ask(id, 0).remaining();
  }

  /** Gives a subject all its permits back. In an outage it throws, whatever the policy. */
  public void reset(String id) {
    kit.run(DEL.on(rate.keyOf(kit.keys().subject(id))));
  }

  private boolean isWorthWaiting(Decision decision, long deadline) {
    return !decision.allowed() && decision.retryAfter().compareTo(kit.time().until(deadline)) <= 0;
  }

  private Decision counted(Decision decision) {
    (decision.allowed() ? admitted : rejected).increment();
    return decision;
  }

  private Decision decide(String id, long cost) {
    rate.requireAffordable(cost);
    try {
      Decision decision = ask(id, cost);
      if (failing) {
        failing = false;
      }
      return decision;
    } catch (CinnabarException e) {
      return followPolicy(e);
    }
  }

  private Decision ask(String id, long cost) {
    Reply reply = kit.run(rate.taking(kit.keys().subject(id), cost));
    if (!reply.isList()) {
      return new Decision(true, reply.asLong(), Duration.ZERO);
    }
    Duration retryAfter = Duration.of(reply.get(1).asLong(), ChronoUnit.MICROS);
    return new Decision(false, Math.max(0, reply.get(0).asLong()), retryAfter);
  }

  private Decision followPolicy(CinnabarException failure) {
    failures.increment();
    if (outage == Outage.THROW) {
      throw failure;
    }
    if (!failing) {
      failing = true;
      LOG.warn("The limiter {} will {} all until the store is back", kit.name(), outage, failure);
    }
    return outage == Outage.ALLOW
        ? new Decision(true, 0, Duration.ZERO)
        : new Decision(false, 0, RETRY_IN_OUTAGE);
  }

  /** The choices for a limiter. Clients that share a name must choose the same algorithm. */
  public static final class Builder {
    private final Kit kit;
    private Rate rate;
    private Outage outage = Outage.THROW;

    private Builder(Kit kit, Rate rate) {
      this.kit = kit;
      this.rate = rate;
    }

    /**
     * Counts in windows of one period, each of which starts with a subject's first admission after
     * the last has ended. Around the end of a window, nearly twice the limit can pass.
     */
    public Builder fixedWindow() {
      rate = rate.asFixedWindow();
      return this;
    }

    /**
     * Gives each subject a bucket of {@code burst} permits, full at first, that refills evenly by
     * the limit in each period. One period can admit the burst and the limit together.
     */
    public Builder tokenBucket(long burst) {
      rate = rate.asTokenBucket(burst);
      return this;
    }

    public Builder onOutage(Outage outage) {
      this.outage = requireNonNull(outage, "outage");
      return this;
    }

    /** Over how many hash tags the subjects spread, 16 by default. It is fixed at first use. */
    public Builder shards(int shards) {
      kit.keys(shards);
      return this;
    }

    public RateLimiter build() {
      return new RateLimiter(this);
    }
  }
}
