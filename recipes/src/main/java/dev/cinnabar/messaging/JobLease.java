package dev.cinnabar.messaging;

import dev.cinnabar.time.Time;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A worker's hold on one job. Its deadline counts from before the request that won or renewed it,
 * so it always ends before the store's does.
 */
final class JobLease {
  final JobPlace place;
  final byte[] payload;
  final long claimedAt;
  final long receivedAt;

  private final Time time;
  private final AtomicBoolean spoken = new AtomicBoolean();
  private volatile long deadline;
  private volatile boolean admitted;

  JobLease(JobPlace place, byte[] payload, Time time, long claimedAt, long length) {
    this.place = place;
    this.payload = payload;
    this.time = time;
    this.claimedAt = claimedAt;
    receivedAt = time.nanos();
    deadline = claimedAt + length;
  }

  /** True for one caller only: a thread that will run it, or a round that will hand it back. */
  boolean speakFor() {
    return spoken.compareAndSet(false, true);
  }

  boolean isSpokenFor() {
    return spoken.get();
  }

  void extendTo(long nanos) {
    deadline = nanos;
  }

  void revoke() {
    deadline = Long.MIN_VALUE;
  }

  boolean hasRunOut() {
    return time.nanos() >= deadline;
  }

  /** A late renewal may yet succeed, but a handler that was told of a loss may have given up. */
  boolean admitLoss() {
    if (hasRunOut()) {
      admitted = true;
    }
    return admitted;
  }

  boolean wasLossAdmitted() {
    return admitted;
  }
}
