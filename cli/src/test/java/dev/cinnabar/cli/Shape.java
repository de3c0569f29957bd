package dev.cinnabar.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A kind of data, as an endless series of commands that add to it. */
enum Shape {
  SMALL_KEYS(step -> batch("MSET", null, step, 500, i -> List.of(i, "v"))),
  EXPIRING_KEYS(step -> new Object[] {"SETEX", step, 9000, new byte[300]}),
  VALUES_OF_2_KB(step -> new Object[] {"SET", step, new byte[2000]}),
  VALUES_OF_350_KB(step -> new Object[] {"SET", step, new byte[350_000]}),
  VALUES_OF_600_KB(step -> new Object[] {"SET", step, new byte[600_000]}),
  SMALL_HASHES(step -> batch("HSET", step, step, 20, i -> List.of(i, "value"))),
  SMALL_LISTS(step -> batch("RPUSH", step, step, 20, List::of)),
  SMALL_SETS(step -> batch("SADD", step, step, 20, i -> List.of("m" + i))),
  INTEGER_SETS(step -> batch("SADD", step, step, 300, List::of)),
  SMALL_SORTED_SETS(step -> batch("ZADD", step, step, 20, i -> List.of(i, i))),
  SMALL_STREAMS(step -> new Object[] {"XADD", step, "*", "field", "value"}),
  MIDDLING_HASHES(step -> batch("HSET", step, step, 3, i -> List.of(i, new byte[70]))),
  MIDDLING_LISTS(step -> batch("RPUSH", step, step, 20, i -> List.of(new byte[70]))),
  MIDDLING_SETS(step -> batch("SADD", step, step, 130, i -> List.of("m" + i))),
  MIDDLING_SORTED_SETS(step -> batch("ZADD", step, step, 130, i -> List.of(i, i))),
  HUGE_HASH(step -> batch("HSET", "huge", step, 500, i -> List.of(i, "value"))),
  HUGE_LIST(step -> batch("RPUSH", "huge", step, 500, i -> List.of(1_000_000_000_000_000L + i))),
  HUGE_SET(step -> batch("SADD", "huge", step, 500, List::of)),
  HUGE_SORTED_SET(step -> batch("ZADD", "huge", step, 500, i -> List.of(i, i))),
  HUGE_STREAM(step -> new Object[] {"XADD", "huge", "*", "field", new byte[500]}),
  LIST_OF_600_KB(step -> new Object[] {"RPUSH", "huge", new byte[600_000]}),
  APPENDED(step -> new Object[] {"APPEND", "huge", new byte[100_000]}),
  BITS(step -> new Object[] {"SETBIT", "huge", step * 800_000L, 1}),
  RANGES(step -> new Object[] {"SETRANGE", step % 7, step * 50_000L, "x"});

  @SuppressWarnings("ImmutableEnumChecker") // The functions keep no state.
  private final IntFunction<Object[]> commands;

  Shape(IntFunction<Object[]> commands) {
    this.commands = commands;
  }

  Object[] command(int step) {
    return commands.apply(step);
  }

  /** A command with {@code count} items, numbered on from those of the earlier steps. */
  static Object[] batch(String name, Object key, int step, int count, IntFunction<List<?>> item) {
    List<Object> words = new ArrayList<>(List.of(name));
    if (key != null) {
      words.add(key);
    }
    for (int i = 0; i < count; i++) {
      words.addAll(item.apply(step * count + i));
    }
    return words.toArray();
  }
}
