package dev.cinnabar.engine.script;

import dev.cinnabar.engine.memory.HeapBudget;
import java.util.function.LongSupplier;

/**
 * Counts the libraries against the heap's budget: their code, and what their variables have come to
 * hold, which outlives each call.
 *
 * <p>Only a walk over all of it tells the latter. A call takes at most 256 KB without asking the
 * watchdog, so the walk is made after a call that asked, and whenever the calls since the last walk
 * could together have taken a quarter of the room that was left.
 */
final class LibraryMemory {
  private static final long UNASKED_BYTES = 256 * 1024;

  /** A library may hold this much and still run when the budget is spent, say to delete keys. */
  private static final long MODEST_BYTES = 64 * 1024;

  private final HeapBudget budget;
  private final Watchdog watchdog;
  private final LongSupplier measurement;
  private long codeBytes;
  private long variableBytes;
  private long unseenBytes;
  private long reviewsBeforeRun;

  LibraryMemory(HeapBudget budget, Watchdog watchdog, LongSupplier measurement) {
    this.budget = budget;
    this.watchdog = watchdog;
    this.measurement = measurement;
  }

  long codeBytes() {
    return codeBytes;
  }

  long variableBytes() {
    return variableBytes;
  }

  void added(Library library) {
    codeBytes += library.bytes();
    budget.charge(library.bytes());
  }

  void removed(Library library) {
    codeBytes -= library.bytes();
    budget.release(library.bytes());
  }

  void beforeRun() {
    if (variableBytes > MODEST_BYTES) {
      budget.require(0);
    }
    reviewsBeforeRun = watchdog.memoryReviews();
  }

  void afterRuns(int count) {
    unseenBytes += count * UNASKED_BYTES;
    if (watchdog.memoryReviews() != reviewsBeforeRun || !budget.fits(4 * unseenBytes)) {
      measure();
    }
  }

  /** Gives back what the variables of libraries that are gone held. */
  void afterRemoval() {
    if (variableBytes > 0) {
      measure();
    }
  }

  private void measure() {
    long bytes = Math.max(0, measurement.getAsLong() - codeBytes);
    budget.charge(bytes - variableBytes);
    variableBytes = bytes;
    unseenBytes = 0;
  }
}
