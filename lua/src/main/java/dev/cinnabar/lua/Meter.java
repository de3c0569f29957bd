package dev.cinnabar.lua;

/**
 * Counts a script's steps and allocations, and consults the host's {@link Limits} now and then.
 *
 * <p>The JVM does not say when a value dies, so every allocation is added to an estimate that only
 * grows. When the estimate passes the limit, a {@link Census} replaces it with what is reachable,
 * and the script is refused only if that too is over the limit. A script that lives just under the
 * limit would be measured at every step, so a census is followed by a quarter of the limit in
 * grace: the time spent measuring stays in proportion to the bytes allocated.
 */
final class Meter {
  private static final int STEPS_PER_POLL = 16_384;
  private static final int BYTES_PER_REVIEW = 256 << 10;

  private final Limits limits;
  private long steps;
  private long credit;
  private long estimate;
  private long measured;

  Meter(Limits limits) {
    this.limits = limits;
  }

  void startScript() {
    steps = STEPS_PER_POLL;
    credit = BYTES_PER_REVIEW;
    estimate = 0;
    measured = 0;
  }

  void work(long amount) {
    steps -= amount;
    if (steps < 0) {
      poll();
    }
  }

  private void poll() {
    steps = STEPS_PER_POLL;
    JavaStack.requireRoom();
    limits.poll();
  }

  void charge(Activation payer, long bytes) {
    credit -= bytes;
    if (credit < 0) {
      review(payer, bytes);
    }
  }

  /** Accounts for memory that is already allocated. The next charge may be refused for it. */
  void owe(long bytes) {
    credit -= bytes;
  }

  /** The bytes that the script holds. */
  long measure(Activation top) {
    long bytes = top.state.census(top).total();
    work(bytes >> 6);
    return bytes;
  }

  private void review(Activation payer, long bytes) {
    estimate += BYTES_PER_REVIEW - credit - bytes;
    credit = BYTES_PER_REVIEW;
    work((BYTES_PER_REVIEW + bytes) >> 6);
    long limit = limits.memoryLimit();
    if (bytes > Math.min(limit, LuaString.MAX_LENGTH)) {
      throw payer.outOfMemory();
    }
    if (estimate + bytes > limit && estimate + bytes - measured > limit / 4) {
      measured = measure(payer);
      estimate = measured;
      if (measured + bytes > limit) {
        // No grace follows a refusal, or a script could catch each one and keep growing.
        measured = 0;
        credit = 0;
        throw payer.outOfMemory();
      }
    }
    estimate += bytes;
  }
}
