package dev.cinnabar.lua;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One measurement of what a script can still reach. It takes time in proportion to that. */
final class Census {
  static final int NUMBER_BYTES = 24;

  private final int mark;
  private final Deque<Allocation> waiting = new ArrayDeque<>();
  private long bytes;

  Census(int mark) {
    this.mark = mark;
  }

  static long arrayBytes(long length) {
    return 16 + 4 * length;
  }

  void add(@Nullable Object value) {
    if (value instanceof Double) {
      bytes += NUMBER_BYTES;
    } else if (value instanceof Allocation found && !hasMet(found)) {
      found.mark = mark;
      if (found instanceof LuaString) {
        bytes += found.survey(this);
      } else {
        waiting.push(found);
      }
    }
  }

  /** Adds the values, and gives the size of the array itself. */
  long addAll(@Nullable Object[] values) {
    for (Object value : values) {
      add(value);
    }
    return arrayBytes(values.length);
  }

  /** Adds a call and all the calls that are waiting for it. */
  void addStack(@Nullable Activation top) {
    for (Activation call = top; call != null; call = call.caller) {
      long own = call.survey(this);
      bytes += own;
    }
  }

  boolean hasMet(Allocation allocation) {
    return allocation.mark == mark || allocation.mark == Allocation.PERMANENT;
  }

  /** Follows every reference from what was added, and gives the size of it all. */
  long total() {
    while (!waiting.isEmpty()) {
      long own = waiting.pop().survey(this);
      bytes += own;
    }
    return bytes;
  }
}
