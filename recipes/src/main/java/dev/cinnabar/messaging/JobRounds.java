package dev.cinnabar.messaging;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.messaging.JobLedger.Report;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/**
 * A queue worker's side of the talk with the store. One round trip reports all that has ended since
 * the last, renews what is due, and claims more, so batches grow with the load.
 */
final class JobRounds implements Shift.Round {
  private static final Step CLAIM = Step.writeScript(JobRounds.class, "jobs/claim.lua");
  private static final int MOST_AT_ONCE = 256;

  private final Kit kit;
  private final Timetable timetable;
  private final Duration lease;
  private final Shift shift;
  private final Function<JobLease, JobOutcome> attempt;
  private final Call claim;
  private final JobLedger ledger;
  private final ClaimAhead ahead;
  private final Deque<JobLease> waiting = new ArrayDeque<>();
  private boolean behind;

  /** When the next round is needed, as far as this one has learnt. */
  private long nextAt;

  JobRounds(
      JobAdmin queue,
      WorkTerms terms,
      Shift shift,
      int threads,
      Function<JobLease, JobOutcome> attempt) {
    JobKeys keys = queue.keys;
    this.shift = shift;
    this.attempt = attempt;
    kit = queue.kit;
    timetable = queue.timetable;
    lease = terms.lease();
    ledger = new JobLedger(kit, keys, lease);
    ahead = new ClaimAhead(threads);
    claim =
        CLAIM.on(
            keys.jobs(),
            keys.ready(),
            keys.delayed(),
            keys.running(),
            keys.dead(),
            keys.timetable());
  }

  @Override
  public Duration run() {
    long start = kit.time().nanos();
    nextAt = start + Shift.UNTIL_WOKEN.toNanos();
    withdrawWaiting(start);
    if (behind) {
      // After an outage, a claim must not take back the worker's own jobs before it renews them.
      send(ledger.reports(start));
    }
    behind = true;
    List<Report> reports = ledger.reports(start);
    if (!shift.isStopping()) {
      nextAt = ledger.isHandingBack() ? start : nextAt;
      reports.add(claiming());
    }
    send(reports);
    behind = false;
    need(ledger.renewAt());
    need(withdrawAt());
    return Duration.ofNanos(nextAt - start);
  }

  private void need(long nanos) {
    nextAt = Math.min(nextAt, nanos);
  }

  private void withdrawWaiting(long now) {
    while (!waiting.isEmpty() && waiting.element().isSpokenFor()) {
      waiting.remove();
    }
    if (now >= withdrawAt() || shift.isStopping()) {
      for (JobLease job = waiting.poll(); job != null; job = waiting.poll()) {
        if (job.speakFor()) {
          ledger.end(new JobOutcome.Unused(job));
        }
      }
      ahead.reset();
    }
  }

  private long withdrawAt() {
    return waiting.isEmpty() || shift.room() >= 0
        ? Long.MAX_VALUE
        : waiting.element().receivedAt + ClaimAhead.LONGEST_WAIT.toNanos();
  }

  /** Uses every reply that came, and only then throws a failure. */
  private void send(List<Report> reports) {
    List<Reply> replies = kit.tryAll(reports.stream().map(Report::call).toList());
    for (int i = 0; i < replies.size(); i++) {
      if (replies.get(i).failure().isEmpty()) {
        reports.get(i).onReply().accept(replies.get(i));
      }
    }
    replies.forEach(Reply::orThrow);
  }

  private Report claiming() {
    long sent = kit.time().nanos();
    int wanted = Math.max(0, Math.min(MOST_AT_ONCE, shift.room() + ahead.count()));
    int suspects = ledger.holdsSuspect() ? 0 : 1;
    return new Report(
        claim.with(wanted, lease.toMillis(), JobPlace.SUSPECT_LAPSES, suspects),
        reply -> {
          List<JobLease> claimed = leasesIn(reply, sent);
          claimed.forEach(this::start);
          long micros = claimed.size() == MOST_AT_ONCE ? 0 : reply.get(0).asLong();
          if (micros >= 0) {
            need(sent + Math.min(MICROSECONDS.toNanos(micros), Shift.UNTIL_WOKEN.toNanos()));
          }
          if (reply.get(1).asBoolean()) {
            timetable.fireDue();
          }
        });
  }

  private List<JobLease> leasesIn(Reply reply, long sent) {
    List<JobLease> leases = new ArrayList<>();
    for (int i = 2; i < reply.size(); i += 2) {
      JobPlace place = JobPlace.parse(reply.get(i).asString());
      leases.add(
          new JobLease(place, reply.get(i + 1).asBytes(), kit.time(), sent, lease.toNanos()));
    }
    return leases;
  }

  private void start(JobLease job) {
    ledger.hold(job);
    waiting.add(job);
    shift.execute(() -> runOnce(job));
  }

  private void runOnce(JobLease job) {
    if (job.speakFor()) {
      long began = System.nanoTime();
      // If even the report of a failure fails, as it may with a full heap, the lease must lapse.
      JobOutcome outcome = new JobOutcome.Lost(job);
      try {
        outcome = attempt.apply(job);
      } finally {
        ledger.end(outcome);
        ahead.record(System.nanoTime() - began);
      }
    }
  }
}
