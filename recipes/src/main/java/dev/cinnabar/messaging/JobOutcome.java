package dev.cinnabar.messaging;

import java.time.Duration;

/** How a worker's hold on a job ends. */
sealed interface JobOutcome {
  JobLease lease();

  record Done(JobLease lease) implements JobOutcome {}

  /** Not started, or stopped through no fault of its own. It costs no attempt. */
  record Unused(JobLease lease) implements JobOutcome {}

  /** It becomes {@code DELAYED} for its backoff, or {@code DEAD}. */
  record Failed(JobLease lease, JobState next, Duration backoff, String cause)
      implements JobOutcome {}

  /** The handler was told that the lease was lost, so the job is left to lapse. */
  record Lost(JobLease lease) implements JobOutcome {}
}
