package dev.cinnabar.coordination;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.time.Signal;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes and gives back the leases of one recipe and name in one Cinnabar.
 *
 * <p>A thread passes two queues, both in order of arrival: its subject's {@link Gates gate} in this
 * process, then the line in the store, which all processes share. Uncontended, that is one call to
 * acquire and one to release, with no timer and no subscription.
 *
 * <p>A claim on a single permit that had to wait draws a run of tokens. Its release then hands the
 * permit to the next thread at the gate, with the next token and no call to the store. When the run
 * is used up, the permit goes back and this process joins the end of the line, so none starves.
 * Claims that did not wait draw one token, which keeps tokens from running ahead of the clock.
 */
final class Lessor implements AutoCloseable {
  static final String GONE = "the store no longer had it";

  private static final Logger LOG = LoggerFactory.getLogger(Lessor.class);
  private static final int HOLDS_PER_TURN = 16;
  private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();

  private final Kit kit;
  private final Time time;
  private final LeaseSteps steps;
  private final EvictionCheck eviction;
  private final Gates gates;
  private final Wakeups wakeups;
  private final Renewals renewals;
  private final Leftovers leftovers;
  private final Losses losses;
  private final Timer waits;
  private final Counter timeouts;
  private volatile boolean closed;

  private Lessor(Kit kit) {
    this.kit = kit;
    time = kit.time();
    steps = new LeaseSteps(kit);
    eviction = EvictionCheck.ofExpiringKeys(kit, false);
    gates = new Gates(time);
    wakeups = new Wakeups(kit, steps.channel());
    leftovers = new Leftovers(kit, steps);
    losses = new Losses(kit);
    renewals = new Renewals(kit, steps, this::lose);
    waits = kit.meters().timer("waits");
    timeouts = kit.meters().counter("timeouts");
    kit.meters().gauge("held", renewals::size);
  }

  static Lessor of(Kit kit) {
    return kit.shared(Lessor.class, () -> new Lessor(kit));
  }

  String name() {
    return kit.name();
  }

  int countHolders(String id) {
    return Math.toIntExact(kit.run(steps.countHolders(id)).asLong());
  }

  Lease acquire(String id, LeaseTerms terms, boolean refuseReentry) {
    return requireNonNull(take(id, terms, FOR_EVER, refuseReentry));
  }

  Optional<Lease> tryAcquire(String id, LeaseTerms terms, Duration wait) {
    Require.notNegative("wait", wait);
    Lease lease = take(id, terms, wait, false);
    if (lease == null) {
      timeouts.increment();
    }
    return Optional.ofNullable(lease);
  }

  private @Nullable Lease take(String id, LeaseTerms terms, Duration wait, boolean refuseReentry) {
    requireOpen();
    Claim claim = steps.newClaim(id, terms);
    long start = time.nanos();
    if (!terms.allowsEviction()) {
      eviction.require();
    }
    long deadline = time.nanosAfter(wait);
    Gates.Visitor visitor = gates.arrive(claim, !wait.isZero());
    try {
      if (visitor.hasQueued()) {
        queue(visitor, deadline, refuseReentry);
      }
      return visitor.isThrough() ? askUntil(deadline, visitor) : visitor.handedLease();
    } finally {
      if (visitor.hasQueued() || claim.waited) {
        waits.record(time.nanos() - start, NANOSECONDS);
      }
    }
  }

  private void queue(Gates.Visitor visitor, long deadline, boolean refuseReentry) {
    if (refuseReentry && visitor.holdsItAlready() && gates.withdraw(visitor)) {
      throw new IllegalStateException(
          ("This thread holds '%s' of '%s' already, and locks are not reentrant. If another thread"
                  + " will release it, wait with tryAcquire(id, wait)")
              .formatted(visitor.claim.id, name()));
    }
    try {
      gates.await(visitor, deadline);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      if (!visitor.isAnswered()) {
        throw cancelled(visitor.claim);
      }
    }
  }

  /** The gate is left unless a lease is returned. */
  private @Nullable Lease askUntil(long deadline, Gates.Visitor visitor) {
    Claim claim = visitor.claim;
    Signal turn = wakeups.expect(claim);
    Lease lease = null;
    try {
      lease = ask(claim, visitor.hasQueued(), time.nanos() < deadline);
      while (lease == null && time.nanos() < deadline) {
        claim.waited = true;
        wakeups.await(turn, deadline);
        lease = ask(claim, true, true);
      }
      if (lease == null) {
        leaveLine(claim);
      }
      return lease;
    } catch (InterruptedException e) {
      leaveLine(claim);
      throw cancelled(claim);
    } catch (CinnabarException e) {
      if (e instanceof OutcomeUnknownException || claim.ticket > 0) {
        leftovers.add(claim);
      }
      gates.fail(claim.id, e::thrownHere);
      throw e;
    } finally {
      wakeups.forget(claim);
      if (lease == null) {
        gates.leave(claim);
      }
    }
  }

  private @Nullable Lease ask(Claim claim, boolean contended, boolean willWait) {
    requireOpen();
    int tokens = contended && claim.terms.permits() == 1 ? HOLDS_PER_TURN : 1;
    long sentAt = time.nanos();
    long answer = kit.run(steps.acquire(claim, tokens, willWait)).asLong();
    claim.ticket = Math.max(0, -answer);
    long now = time.nanos();
    if (answer > 0 && now - sentAt >= claim.terms.trustedNanos()) {
      LOG.warn("A lease of '{}' ran out before its grant arrived: it may be too short", name());
      giveBack(claim);
      return null;
    }
    Lease lease = answer > 0 ? claim.grant(this, sentAt, answer, tokens) : null;
    if (lease != null) {
      renewals.add(claim, now);
    }
    // Closing may have passed this claim by while the call was under way.
    if (closed) {
      claim.end();
      renewals.remove(claim);
      giveBack(claim);
      throw Backend.closed();
    }
    return lease;
  }

  private void leaveLine(Claim claim) {
    if (claim.ticket > 0) {
      giveBack(claim);
    }
  }

  /** For a claim whose lease has just been released. Returns false if the store had lost it. */
  boolean release(Claim claim) {
    if (claim.hasSpareTokens()
        && gates.handOver(
            claim, next -> closed ? null : claim.handOver(this, next, time.nanos()))) {
      return true;
    }
    claim.end();
    renewals.remove(claim);
    try {
      boolean kept = giveBack(claim);
      if (!kept && !closed) {
        losses.report(claim, GONE, List.of());
      }
      return kept || closed;
    } finally {
      gates.leave(claim);
    }
  }

  /** Returns false only if the store says that the claim had no permit. */
  private boolean giveBack(Claim claim) {
    try {
      return kit.run(steps.release(claim)).asBoolean();
    } catch (CinnabarException e) {
      LOG.warn("Cannot release '{}' of '{}' yet: {}", claim.id, name(), e.getMessage());
      leftovers.add(claim);
      return true;
    } catch (IllegalStateException e) {
      if (!closed) {
        throw e;
      }
      return true;
    }
  }

  void loseIfLapsed(Claim claim) {
    renewals.loseIfLapsed(claim);
  }

  private void lose(Claim claim, String cause) {
    List<Runnable> actions = claim.lose(cause);
    if (actions != null) {
      renewals.remove(claim);
      losses.report(claim, cause, actions);
      if (!closed) {
        leftovers.add(claim);
      }
      gates.leave(claim);
    }
  }

  private CancellationException cancelled(Claim claim) {
    return Time.cancelled("'%s' of '%s'".formatted(claim.id, name()));
  }

  private void requireOpen() {
    if (closed) {
      throw Backend.closed();
    }
  }

  /** Holders are told before the store lets anyone else in. */
  @Override
  public void close() {
    closed = true;
    gates.failAll(Backend::closed);
    List<Claim> claims = new ArrayList<>(wakeups.claims());
    claims.addAll(renewals.claims());
    wakeups.wakeAll();
    claims.forEach(claim -> lose(claim, "its Cinnabar closed"));
    losses.close();
    leftovers.releaseWith(claims);
  }
}
