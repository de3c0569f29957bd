package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.messaging.ConsumerGroup;
import dev.cinnabar.messaging.Deques;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.page.Cursor;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

final class MessagingScales {
  static final List<Scale> ALL =
      List.of(
          new Scale("EventLog", 1_000_000, "events", MessagingScales::eventLog),
          new Scale("Deques", 1_000_000, "elements", MessagingScales::deques),
          new Scale("WriteBehind", 200_000, "unwritten subjects", MessagingScales::writeBehind));

  private MessagingScales() {}

  private static List<Timed> eventLog(Cinnabar cinnabar, int size) {
    EventLog<Integer> log =
        EventLog.builder(cinnabar, "orders", Integer.class)
            .maxLength(size)
            .dropUnacknowledged()
            .build();
    log.appendAll(numbers(size));
    ConsumerGroup<Integer> billing = log.group("billing");
    return List.of(
        new Timed(
            "page of 20 from a version",
            i -> {
              int after = pick(i, size);
              int first = log.eventsAfter(after, Cursor.first(20)).items().get(0).payload();
              check(first == after, "the first event");
            }),
        new Timed("a group's lag", i -> check(billing.status().lag() == size, "the lag")),
        new Timed("append and trim", i -> check(log.append(i) == size + i + 1L, "the version")));
  }

  private static List<Timed> deques(Cinnabar cinnabar, int size) {
    Deques<Integer> deques = Deques.builder(cinnabar, "work", Integer.class).cap(size).build();
    deques.addLastAll("a", numbers(size));
    return List.of(
        new Timed(
            "range of 20",
            i -> {
              int from = pick(i, size);
              check(deques.range("a", from, 20).get(0) == from, "the first element");
            }),
        new Timed("add at the cap", i -> check(deques.addLast("a", i) == size, "the length")),
        new Timed(
            "poll and add",
            i -> {
              int first = deques.pollFirst("a").orElseThrow();
              check(deques.addLast("a", first) == size, "the length");
            }));
  }

  private static List<Timed> writeBehind(Cinnabar cinnabar, int size) {
    Counters views = Counters.builder(cinnabar, "views").trackChanges().build();
    views.addAll(
        IntStream.range(0, size)
            .mapToObj(i -> "post-" + i)
            .collect(Collectors.toMap(Function.identity(), id -> 1L)));
    return List.of(
        new Timed(
            "add and mark", i -> check(views.add("post-" + pick(i, size), 1) > 1, "a count")));
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
