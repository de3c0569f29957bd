package dev.cinnabar.coordination;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Reply;
import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a client's granted claims alive, and reports those that it cannot.
 *
 * <p>One timer ticks while anything is held, so a short hold costs only an entry in a set. A tick
 * never waits for the store, and so finds a lapsed claim on time in any outage. The claims that are
 * due go in one call for each shard, each on a thread of its own, so that a silent node of a
 * Cluster costs only its own leases. A renewal that fails is tried again at the next tick.
 */
final class Renewals {
  private static final Logger LOG = LoggerFactory.getLogger(Renewals.class);
  private static final int CLAIMS_PER_CALL = 500;
  private static final long NEVER = Long.MAX_VALUE;

  private final Kit kit;
  private final Time time;
  private final LeaseSteps steps;
  private final BiConsumer<Claim, String> lose;
  private final Set<Claim> held = ConcurrentHashMap.newKeySet();
  private volatile long nextTick = NEVER;
  private EngineClock.Alarm alarm = () -> {};

  Renewals(Kit kit, LeaseSteps steps, BiConsumer<Claim, String> lose) {
    this.kit = kit;
    this.steps = steps;
    this.lose = lose;
    time = kit.time();
  }

  void add(Claim claim, long now) {
    held.add(claim);
    long tick = now + claim.terms.tickNanos();
    if (tick < nextTick) {
      tickBy(tick);
    }
  }

  void remove(Claim claim) {
    held.remove(claim);
  }

  List<Claim> claims() {
    return List.copyOf(held);
  }

  int size() {
    return held.size();
  }

  void loseIfLapsed(Claim claim) {
    if (claim.hasLapsed(time.nanos())) {
      lose.accept(claim, "no renewal was confirmed in time");
    }
  }

  private synchronized void tickBy(long tick) {
    if (tick < nextTick) {
      nextTick = tick;
      alarm.cancel();
      alarm = time.alarm(time.until(tick), this::tick);
    }
  }

  private void tick() {
    synchronized (this) {
      nextTick = NEVER;
    }
    long now = time.nanos();
    long next = NEVER;
    Map<Integer, List<Claim>> dueBySlot = new HashMap<>();
    for (Claim claim : held) {
      loseIfLapsed(claim);
      if (claim.startRenewal(now)) {
        dueBySlot.computeIfAbsent(claim.holders.slot(), slot -> new ArrayList<>()).add(claim);
      }
      next = Math.min(next, now + claim.terms.tickNanos());
    }
    dueBySlot.values().forEach(due -> time.schedule(Duration.ZERO, () -> renew(due)));
    tickBy(next);
  }

  private void renew(List<Claim> due) {
    try {
      Portions.of(due, CLAIMS_PER_CALL).forEach(this::renewInOneCall);
    } catch (CinnabarException e) {
      LOG.debug("Cannot renew leases of '{}' now", kit.name(), e);
    } finally {
      due.forEach(Claim::endRenewal);
    }
  }

  private void renewInOneCall(List<Claim> claims) {
    long sentAt = time.nanos();
    Reply renewed = kit.run(steps.renew(claims));
    for (int i = 0; i < claims.size(); i++) {
      if (renewed.get(i).asBoolean()) {
        claims.get(i).renewed(sentAt);
      } else {
        lose.accept(claims.get(i), Lessor.GONE);
      }
    }
  }
}
