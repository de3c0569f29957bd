package dev.cinnabar.messaging;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.messaging.EventHandling.Outcome;
import dev.cinnabar.messaging.GroupSteps.Attempt;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A group worker's exchange with the store: outcomes, then renewals, then a claim. In that order, a
 * worker does not reclaim its own events after an outage.
 */
final class GroupRound implements Shift.Round {
  private static final int MOST_PER_STEP = 256;

  private record Claimed(Attempt attempt, Reply payload, long withdrawAt) {}

  private final WorkTerms terms;
  private final Kit kit;
  private final GroupSteps steps;
  private final String start;
  private final Shift shift;
  private final EventHandling<?> handling;
  private final Set<Attempt> held = ConcurrentHashMap.newKeySet();
  private final Queue<Outcome> ended = new ConcurrentLinkedQueue<>();
  private final BlockingQueue<Claimed> waiting = new LinkedBlockingQueue<>();
  private final ClaimAhead ahead;
  private long renewAt;

  GroupRound(
      LogSettings<?> settings,
      GroupSteps steps,
      String start,
      Shift shift,
      int threads,
      EventHandling<?> handling) {
    terms = settings.terms();
    this.steps = steps;
    this.start = start;
    this.shift = shift;
    this.handling = handling;
    kit = settings.kit();
    ahead = new ClaimAhead(threads);
  }

  @Override
  public Duration run() {
    withdrawIfStuck();
    while (!ended.isEmpty() && storeOutcomes() == MOST_PER_STEP) {
      renewIfDue();
    }
    renewIfDue();
    int room = Math.min(shift.room() + ahead.count(), MOST_PER_STEP);
    Duration untilDue = shift.isStopping() || room <= 0 ? Shift.UNTIL_WOKEN : claim(room);
    Duration untilRenewal = held.isEmpty() ? Shift.UNTIL_WOKEN : kit.time().until(renewAt);
    return Collections.min(List.of(untilDue, untilRenewal, untilWithdrawal()));
  }

  private Duration untilWithdrawal() {
    Claimed first = waiting.peek();
    return first == null || shift.room() >= 0
        ? Shift.UNTIL_WOKEN
        : kit.time().until(first.withdrawAt());
  }

  /** Gives back all that waits or none of it, so that a lone thread keeps the order. */
  private void withdrawIfStuck() {
    if (shift.isStopping() || untilWithdrawal().compareTo(Duration.ZERO) <= 0) {
      List<Claimed> withdrawn = new ArrayList<>();
      waiting.drainTo(withdrawn);
      withdrawn.forEach(event -> ended.add(handling.unused(event.attempt())));
      ahead.reset();
    }
  }

  private void handleNext() {
    Claimed next = waiting.poll();
    if (next != null && held.contains(next.attempt())) {
      long began = System.nanoTime();
      try {
        ended.add(handling.run(next.attempt(), next.payload()));
      } catch (RuntimeException | Error e) {
        // Even the report of a failure can fail, as with a full heap. Then the lease must lapse.
        held.remove(next.attempt());
        throw e;
      }
      ahead.record(System.nanoTime() - began);
    }
  }

  /** Outcomes stay queued until the store has them. Storing one twice does no harm. */
  private int storeOutcomes() {
    List<Outcome> outcomes = ended.stream().limit(MOST_PER_STEP).toList();
    List<Attempt> handled = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      Call giveBack = outcome.giveBack();
      if (giveBack == null) {
        handled.add(outcome.attempt());
      } else {
        calls.add(giveBack);
      }
    }
    if (!handled.isEmpty()) {
      calls.add(steps.acknowledge(handled));
    }
    kit.runAll(calls);
    outcomes.forEach(outcome -> held.remove(ended.remove().attempt()));
    return outcomes.size();
  }

  private void renewIfDue() {
    if (!held.isEmpty() && kit.time().nanos() < renewAt) {
      return;
    }
    long next = kit.time().nanosAfter(terms.lease().dividedBy(3));
    if (!held.isEmpty()) {
      List<Attempt> attempts = List.copyOf(held);
      for (Reply lost : kit.run(steps.renew(terms.lease(), attempts)).asList()) {
        held.remove(attempts.get((int) lost.asLong()));
      }
    }
    renewAt = next;
  }

  private Duration claim(int most) {
    boolean takesSuspect = held.stream().noneMatch(Attempt::suspect);
    Reply reply = kit.run(steps.claim(start, most, terms.lease(), terms.attempts(), takesSuspect));
    long withdrawAt = kit.time().nanosAfter(ClaimAhead.LONGEST_WAIT);
    for (Reply event : reply.get(0).asList()) {
      var attempt =
          new Attempt(
              event.get(0).asString(), (int) event.get(2).asLong(), event.get(3).asBoolean());
      held.add(attempt);
      waiting.add(new Claimed(attempt, event.get(1), withdrawAt));
      shift.execute(this::handleNext);
    }
    handling.buriedByTheStore(reply.get(1).asLong());
    if (reply.get(0).size() == MOST_PER_STEP) {
      return Duration.ZERO;
    }
    return reply.get(2).isNull() ? Shift.UNTIL_WOKEN : Duration.ofMillis(reply.get(2).asLong());
  }
}
