package dev.cinnabar.coordination;

import dev.cinnabar.step.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the store knows as one holder: first a place in the line, then a permit. A granted claim
 * comes with a run of tokens, and serves one {@link Lease} for each, one after the other.
 *
 * <p>Its times are local, and count from when a request was sent, so they end before the store's.
 */
final class Claim {
  /** Bounds how long other processes are passed over when holds are long. */
  private static final long HAND_OVER_NANOS = 50_000_000;

  final String id;
  final String holder;
  final LeaseTerms terms;
  final Key holders;
  final Key line;

  /** Its rank in the store's line, or 0 if it has no place there. */
  volatile long ticket;

  /** Whether it has slept in that line. Only the asking thread uses this. */
  boolean waited;

  private boolean held;
  private boolean renewing;
  private long grantedAt;
  private long confirmedAt;
  private long nextToken;
  private long tokenLimit;
  private @Nullable Lease lease;
  private @Nullable Thread taker;

  Claim(String id, String holder, LeaseTerms terms, Key holders) {
    this.id = id;
    this.holder = holder;
    this.terms = terms;
    this.holders = holders;
    line = holders.child("line");
  }

  synchronized Lease grant(Lessor lessor, long sentAt, long firstToken, int tokens) {
    held = true;
    grantedAt = sentAt;
    confirmedAt = sentAt;
    nextToken = firstToken;
    tokenLimit = firstToken + tokens;
    return nextLease(lessor, Thread.currentThread());
  }

  /** A further lease, unless it is time to give way to other processes. */
  synchronized @Nullable Lease handOver(Lessor lessor, Thread next, long now) {
    boolean may = held && nextToken < tokenLimit && now - grantedAt < HAND_OVER_NANOS;
    return may ? nextLease(lessor, next) : null;
  }

  synchronized boolean hasSpareTokens() {
    return nextToken < tokenLimit;
  }

  private Lease nextLease(Lessor lessor, Thread thread) {
    Lease next = new Lease(lessor, this, nextToken++);
    lease = next;
    taker = thread;
    return next;
  }

  synchronized boolean isHeldBy(Thread thread) {
    return thread.equals(taker) && lease != null && lease.isOpen();
  }

  synchronized boolean hasLapsed(long now) {
    return held && now - confirmedAt >= terms.trustedNanos();
  }

  /** Whether a renewal is due and none is under way. If so, the caller must make one. */
  synchronized boolean startRenewal(long now) {
    boolean due = held && !renewing && now - confirmedAt >= terms.renewalNanos();
    renewing |= due;
    return due;
  }

  synchronized void renewed(long sentAt) {
    confirmedAt = sentAt;
  }

  synchronized void endRenewal() {
    renewing = false;
  }

  /** Returns false if it had ended already. */
  synchronized boolean end() {
    boolean wasHeld = held;
    held = false;
    return wasHeld;
  }

  /**
   * Ends it under its holder.
   *
   * @return the holder's actions, or null if it has no holder: then a release is ending it
   */
  synchronized @Nullable List<Runnable> lose(String cause) {
    return lease != null && lease.isOpen() && end() ? lease.lose(cause) : null;
  }
}
