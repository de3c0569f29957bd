package dev.cinnabar.engine.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ToLongFunction;

/** The latest entries of a log. They count against the budget, and get no more once it is spent. */
public final class RecentEntries<E> {
  private final HeapBudget budget;
  private final ToLongFunction<E> bytes;
  private final Deque<E> newestFirst = new ArrayDeque<>();

  public RecentEntries(HeapBudget budget, ToLongFunction<E> bytes) {
    this.budget = budget;
    this.bytes = bytes;
  }

  public void add(E entry, long maxLength) {
    long room = budget.fits(bytes.applyAsLong(entry)) ? maxLength : Math.max(1, size());
    budget.charge(bytes.applyAsLong(entry));
    newestFirst.addFirst(entry);
    trimTo(Math.min(room, maxLength));
  }

  public void remove(E entry) {
    if (newestFirst.remove(entry)) {
      budget.release(bytes.applyAsLong(entry));
    }
  }

  public void clear() {
    trimTo(0);
  }

  private void trimTo(long length) {
    while (size() > length) {
      budget.release(bytes.applyAsLong(newestFirst.removeLast()));
    }
  }

  public int size() {
    return newestFirst.size();
  }

  /** Up to so many, newest first. */
  public List<E> newest(long count) {
    return newestFirst.stream().limit(count).toList();
  }
}
