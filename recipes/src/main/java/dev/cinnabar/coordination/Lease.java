package dev.cinnabar.coordination;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;

/**
 * One hold of a lock or of a semaphore's permit. It renews itself until it is released or lost, so
 * one that is never released is held for as long as its Cinnabar is open. Any thread may use it.
 *
 * <p>It is lost when the store no longer has it, when no renewal has been confirmed for nine tenths
 * of the lease, or when the Cinnabar closes. A process can be paused between any check and its next
 * write, so only a resource that checks the {@link #token} is safe from a former holder.
 */
public final class Lease implements AutoCloseable {
  private enum State {
    HELD,
    RELEASED,
    LOST
  }

  private final Lessor lessor;
  private final Claim claim;
  private final long token;

  // Guarded by the claim.
  private State state = State.HELD;
  private List<Runnable> listeners = List.of();
  private String cause = "";
  private boolean ended;

  Lease(Lessor lessor, Claim claim, long token) {
    this.lessor = lessor;
    this.claim = claim;
    this.token = token;
  }

  /**
   * The fencing token, greater than that of every earlier hold of this subject. Send it with each
   * write, and have the resource refuse a token lower than one that it has seen.
   */
  public long token() {
    return token;
  }

  /** False once it is released or lost, and then for good. It does not ask the store. */
  public boolean isHeld() {
    lessor.loseIfLapsed(claim);
    return isOpen();
  }

  /**
   * Runs an action if this lease is lost, such as {@code Thread.currentThread()::interrupt}. The
   * actions of a recipe share a thread of their own, so keep them short. If the lease is lost
   * already, the caller runs it now. A loss that {@link #release} discovers is told by its result.
   */
  public void onLost(Runnable action) {
    requireNonNull(action, "action");
    lessor.loseIfLapsed(claim);
    synchronized (claim) {
      if (state != State.LOST) {
        if (listeners.isEmpty()) {
          listeners = new ArrayList<>();
        }
        listeners.add(action);
        return;
      }
    }
    action.run();
  }

  /**
   * Gives the hold up, even if the thread is interrupted, and never disturbs a later holder. If the
   * store cannot be reached, the release is repeated in the background until the lease runs out.
   *
   * @return false if the lease had been lost. A repeated call gives the same answer
   */
  public boolean release() {
    end();
    return !isLost();
  }

  /**
   * Like {@link #release}. After the first call of either, it does nothing.
   *
   * @throws LeaseLostException if the lease had been lost
   */
  @Override
  public void close() {
    if (end() && isLost()) {
      throw new LeaseLostException(this + " was lost before its release, as " + cause);
    }
  }

  /** Returns false if it had been called before. */
  private boolean end() {
    lessor.loseIfLapsed(claim);
    synchronized (claim) {
      if (ended) {
        return false;
      }
      ended = true;
      if (state == State.LOST) {
        return true;
      }
      state = State.RELEASED;
    }
    if (!lessor.release(claim)) {
      synchronized (claim) {
        state = State.LOST;
        cause = Lessor.GONE;
      }
    }
    return true;
  }

  boolean isOpen() {
    synchronized (claim) {
      return state == State.HELD;
    }
  }

  private boolean isLost() {
    synchronized (claim) {
      return state == State.LOST;
    }
  }

  /** Marks an open lease as lost, and returns the actions to run. */
  List<Runnable> lose(String why) {
    synchronized (claim) {
      state = State.LOST;
      cause = why;
      return listeners;
    }
  }

  @Override
  public String toString() {
    return "The lease on '%s' of '%s' with token %d".formatted(claim.id, lessor.name(), token);
  }
}
