package dev.cinnabar.messaging;

import dev.cinnabar.step.Escapes;

/** One attempt at a job, as its handler sees it. */
public final class Job<T> {
  private final JobLease lease;
  private final T payload;

  Job(JobLease lease, T payload) {
    this.lease = lease;
    this.payload = payload;
  }

  /** The same in every attempt, so a handler can use it to do the job's effect only once. */
  public String id() {
    return Escapes.unescape(lease.place.field());
  }

  public T payload() {
    return payload;
  }

  public int priority() {
    return lease.place.priority();
  }

  /** Counted from 1. Attempts whose lease lapsed count too. */
  public int attempt() {
    return lease.place.attempts() + 1;
  }

  /**
   * Whether another worker may have this job by now: the lease ran out before it could be renewed,
   * or the job was removed. It does not ask the store. Once a handler has been told so, nothing
   * that it returns or throws counts, so it can simply stop.
   */
  public boolean isLeaseLost() {
    return lease.admitLoss();
  }

  @Override
  public String toString() {
    return "job " + lease.place.field() + ", attempt " + attempt();
  }
}
