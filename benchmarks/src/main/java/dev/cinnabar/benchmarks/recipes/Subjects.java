package dev.cinnabar.benchmarks.recipes;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The ids that calls are about. */
final class Subjects {
  static final List<String> IDS = IntStream.range(0, 1024).mapToObj(Integer::toString).toList();

  private static final AtomicLong LAST = new AtomicLong(IDS.size());

  private Subjects() {}

  /** An id that no call has had, for a job that is cheaper when it is repeated. */
  static String fresh() {
    return Long.toString(LAST.incrementAndGet());
  }

  /** Redisson has an object for each subject. They are kept, so that making one is not timed. */
  static <T> Function<String, T> kept(String prefix, Function<String, T> byName) {
    Map<String, T> objects = new ConcurrentHashMap<>();
    Function<String, T> maker = id -> byName.apply(prefix + id);
    return id -> objects.computeIfAbsent(id, maker);
  }
}
