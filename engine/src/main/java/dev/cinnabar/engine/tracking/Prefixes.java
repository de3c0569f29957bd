package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The prefixes that clients in broadcast mode have asked for. They count against the budget. */
final class Prefixes {
  /** Besides its entry here, a prefix has one in its tracker and a set of trackers. */
  private static final int MORE_BYTES = 192;

  private final HeapBudget budget;
  private final Map<ByteString, Set<Tracker>> trackersByPrefix = new HashMap<>();

  Prefixes(HeapBudget budget) {
    this.budget = budget;
  }

  static long sizeOf(ByteString prefix) {
    return Allowance.entrySize(prefix) + MORE_BYTES;
  }

  /** The member that starts with a prefix or with which it starts, in a set without overlaps. */
  static @Nullable ByteString overlapping(ByteString prefix, NavigableSet<ByteString> others) {
    ByteString shorter = others.floor(prefix);
    if (shorter != null && startsWith(prefix, shorter)) {
      return shorter;
    }
    ByteString longer = others.ceiling(prefix);
    return longer != null && startsWith(longer, prefix) ? longer : null;
  }

  private static boolean startsWith(ByteString text, ByteString prefix) {
    int length = prefix.bytes().length;
    return length <= text.bytes().length && Bytes.same(text.bytes(), 0, prefix.bytes(), 0, length);
  }

  void add(Tracker tracker, ByteString prefix) {
    if (tracker.prefixes.add(prefix)) {
      budget.charge(sizeOf(prefix));
      trackersByPrefix.computeIfAbsent(prefix, unused -> new LinkedHashSet<>()).add(tracker);
    }
  }

  void remove(Tracker tracker) {
    for (ByteString prefix : tracker.prefixes) {
      budget.release(sizeOf(prefix));
      trackersByPrefix.computeIfPresent(
          prefix,
          (unused, trackers) -> trackers.remove(tracker) && trackers.isEmpty() ? null : trackers);
    }
  }

  void forEachWanting(ByteString key, Consumer<Tracker> action) {
    trackersByPrefix.forEach(
        (prefix, trackers) -> {
          if (startsWith(key, prefix)) {
            trackers.forEach(action);
          }
        });
  }

  int count() {
    return trackersByPrefix.size();
  }
}
