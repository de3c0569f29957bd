package dev.cinnabar.coordination;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The result of a {@link Once}'s action, held back until its work is committed. Its claim renews
 * itself until {@link #store} or {@link #discard} is called. Only the first such call counts, and
 * any thread may make it.
 */
public final class PendingResult {
  final String id;
  final byte[] stored;
  private final OnceResults<?> results;
  private final Lease claim;
  private final AtomicBoolean settled = new AtomicBoolean();

  PendingResult(OnceResults<?> results, String id, byte[] stored, Lease claim) {
    this.results = results;
    this.id = id;
    this.stored = stored;
    this.claim = claim;
  }

  /**
   * A check to make just before the commit.
   *
   * @throws LeaseLostException if the claim is held no more, so another caller may run the action
   */
  public void requireClaim() {
    if (!claim.isHeld()) {
      throw new LeaseLostException(claim + " ended before its action's work was committed");
    }
  }

  /** Marks the action as done. If the store fails, this goes on in the background. */
  public void store() {
    if (settled.compareAndSet(false, true)) {
      results.store(id, stored, claim);
    }
  }

  /** Lets the next caller run its action. */
  public void discard() {
    if (settled.compareAndSet(false, true)) {
      claim.release();
    }
  }
}
