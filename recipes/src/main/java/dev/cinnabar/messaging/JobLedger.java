package dev.cinnabar.messaging;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * The leases that one worker holds, and what it has yet to tell the store about them. Whatever the
 * store has not answered is reported again, which is safe as a place names one lease. Only {@link
 * #end} may be called outside a round.
 */
final class JobLedger {
  private static final Step FINISH = Step.writeScript(JobLedger.class, "jobs/finish.lua");
  private static final Step HAND_BACK = Step.writeScript(JobLedger.class, "jobs/hand-back.lua");
  private static final Step RENEW = Step.writeScript(JobLedger.class, "jobs/renew.lua");
  private static final int RENEWALS_PER_LEASE = 3;

  /** A call, and what to do once it is answered. */
  record Report(Call call, Consumer<Reply> onReply) {}

  private final JobKeys keys;
  private final Duration length;
  private final Counter done;
  private final Counter lost;
  private final Queue<JobOutcome> ended = new ConcurrentLinkedQueue<>();
  private final Set<JobLease> live = new HashSet<>();
  private final List<String> finished = new ArrayList<>();
  private final Set<JobOutcome> unfinished = new HashSet<>();
  private long renewAt;
  private int suspects;

  JobLedger(Kit kit, JobKeys keys, Duration length) {
    this.keys = keys;
    this.length = length;
    done = kit.meters().counter("done");
    lost = kit.meters().counter("lost");
  }

  void hold(JobLease lease) {
    if (live.isEmpty()) {
      renewAt = lease.claimedAt + length.toNanos() / RENEWALS_PER_LEASE;
    }
    live.add(lease);
    suspects += lease.place.isSuspect() ? 1 : 0;
  }

  void end(JobOutcome outcome) {
    ended.add(outcome);
  }

  boolean holdsSuspect() {
    return suspects > 0;
  }

  boolean isHandingBack() {
    return !unfinished.isEmpty();
  }

  /** The {@link dev.cinnabar.time.Time#nanos} at which the next renewal is due. */
  long renewAt() {
    return live.isEmpty() ? Long.MAX_VALUE : renewAt;
  }

  List<Report> reports(long now) {
    for (JobOutcome outcome = ended.poll(); outcome != null; outcome = ended.poll()) {
      enter(outcome);
    }
    List<Report> reports = new ArrayList<>();
    if (!finished.isEmpty()) {
      reports.add(finishing());
    }
    unfinished.forEach(outcome -> reports.add(handingBack(outcome)));
    if (now >= renewAt()) {
      reports.add(renewing(now));
    }
    return reports;
  }

  private void enter(JobOutcome outcome) {
    JobLease lease = outcome.lease();
    live.remove(lease);
    suspects -= lease.place.isSuspect() ? 1 : 0;
    if (outcome instanceof JobOutcome.Done) {
      finished.add(lease.place.member());
    } else if (outcome instanceof JobOutcome.Lost) {
      lost.increment();
    } else {
      unfinished.add(outcome);
    }
  }

  private Report finishing() {
    return new Report(
        FINISH.on(keys.jobs(), keys.running()).withAll(finished),
        accepted -> {
          done.increment((double) accepted.asLong());
          lost.increment((double) (finished.size() - accepted.asLong()));
          finished.clear();
        });
  }

  private Report handingBack(JobOutcome outcome) {
    String place = outcome.lease().place.member();
    Call call =
        outcome instanceof JobOutcome.Failed failed
            ? handBackTo(failed.next())
                .with(place, failed.next().name(), failed.backoff().toMillis(), failed.cause())
            : handBackTo(JobState.READY).with(place, JobState.READY.name());
    return new Report(
        call,
        accepted -> {
          lost.increment(accepted.asBoolean() ? 0 : 1);
          unfinished.remove(outcome);
        });
  }

  private Call handBackTo(JobState state) {
    return HAND_BACK.on(keys.jobs(), keys.running(), keys.of(state));
  }

  private Report renewing(long now) {
    List<JobLease> leases = List.copyOf(live);
    List<Object> args = new ArrayList<>(List.of(length.toMillis()));
    leases.forEach(lease -> args.add(lease.place.member()));
    return new Report(
        RENEW.on(keys.running()).withAll(args),
        held -> {
          for (int i = 0; i < leases.size(); i++) {
            if (held.get(i).asBoolean()) {
              leases.get(i).extendTo(now + length.toNanos());
            } else {
              leases.get(i).revoke();
            }
          }
          renewAt = now + length.toNanos() / RENEWALS_PER_LEASE;
        });
  }
}
