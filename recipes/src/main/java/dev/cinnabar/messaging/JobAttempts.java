package dev.cinnabar.messaging;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.codec.Format;
import dev.cinnabar.kit.Kit;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a handler on one job at a time for each thread, and says what is to become of the job. */
final class JobAttempts<T> {
  private static final Logger LOG = LoggerFactory.getLogger(JobQueue.class);

  private final Kit kit;
  private final Format<T> format;
  private final WorkTerms terms;
  private final JobHandler<T> handler;
  private final Shift shift;
  private final Timer runs;
  private final Counter retried;
  private final Counter dead;

  JobAttempts(Kit kit, Format<T> format, WorkTerms terms, JobHandler<T> handler, Shift shift) {
    this.kit = kit;
    this.format = format;
    this.terms = terms;
    this.handler = handler;
    this.shift = shift;
    runs = kit.meters().timer("runs");
    retried = kit.meters().counter("failures", "outcome", "retried");
    dead = kit.meters().counter("failures", "outcome", "dead");
  }

  JobOutcome run(JobLease lease) {
    if (shift.isStopping() || lease.hasRunOut()) {
      return new JobOutcome.Unused(lease);
    }
    T payload;
    try {
      payload = format.decode(lease.payload);
    } catch (RuntimeException | Error e) {
      return die(lease, "The payload cannot be read: ", e);
    }
    JobOutcome outcome = handle(lease, payload);
    return lease.wasLossAdmitted() ? new JobOutcome.Lost(lease) : outcome;
  }

  private JobOutcome handle(JobLease lease, T payload) {
    long start = kit.time().nanos();
    try {
      handler.handle(new Job<>(lease, payload));
      return new JobOutcome.Done(lease);
    } catch (Throwable e) {
      boolean blameless = shift.wasInterrupted() || lease.wasLossAdmitted();
      return blameless ? new JobOutcome.Unused(lease) : fail(lease, e);
    } finally {
      runs.record(kit.time().nanos() - start, NANOSECONDS);
    }
  }

  private JobOutcome fail(JobLease lease, Throwable failure) {
    int failures = lease.place.failures() + 1;
    if (failures >= terms.attempts()) {
      return die(lease, "", failure);
    }
    Duration wait = terms.backoff().after(failures);
    String cause = Causes.describe(failure);
    retried.increment();
    LOG.warn(
        "The job '{}' of '{}' runs again in {}: {}", lease.place.field(), kit.name(), wait, cause);
    return new JobOutcome.Failed(lease, JobState.DELAYED, wait, cause);
  }

  private JobOutcome die(JobLease lease, String context, Throwable failure) {
    dead.increment();
    LOG.error("The job '{}' of '{}' is a dead letter", lease.place.field(), kit.name(), failure);
    return new JobOutcome.Failed(
        lease, JobState.DEAD, Duration.ZERO, context + Causes.describe(failure));
  }
}
