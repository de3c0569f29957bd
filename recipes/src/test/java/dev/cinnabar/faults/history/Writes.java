package dev.cinnabar.faults.history;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.messaging.Deques;
import dev.cinnabar.messaging.Event;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.JobState;
import dev.cinnabar.page.Page;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.ranking.Standing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Writes that each leave a mark of their own, so that a lost one cannot hide a doubled one.
 *
 * @param reading reads the store, and gives how often each number's write was applied
 */
record Writes(LongConsumer write, Supplier<LongUnaryOperator> reading) implements Workload {
  /** Two bits for each of so many writes fit in a score. */
  private static final int PER_SUM = 20;

  static Map<String, Workload> all(Cinnabar cinnabar) {
    var counters = Counters.of(cinnabar, "history");
    var board = Leaderboard.of(cinnabar, "history");
    var jobs = JobQueue.of(cinnabar, "history", Long.class);
    var deques = Deques.of(cinnabar, "history", Long.class);
    var log = EventLog.of(cinnabar, "history", Long.class);
    return Map.of(
        "counters",
        toSums(counters::add, counters::get),
        "leaderboard",
        toSums(board::add, id -> board.standing(id).map(Standing::score).orElse(0.0).longValue()),
        "jobs",
        toList(
            jobs::add,
            () ->
                Page.stream(cursor -> jobs.jobs(JobState.READY, cursor))
                    .map(job -> jobs.payload(job.id()).orElseThrow())),
        "deques",
        toList(
            number -> deques.addLast("all", number),
            () -> Page.stream(cursor -> deques.elements("all", cursor))),
        "events",
        toList(log::append, () -> Page.stream(log::events).map(Event::payload)));
  }

  private static Writes toSums(ObjLongConsumer<String> add, ToLongFunction<String> get) {
    return new Writes(
        number -> add.accept("sum-" + number / PER_SUM, 1L << shift(number)),
        () -> {
          Map<String, Long> sums = new HashMap<>();
          return number ->
              (sums.computeIfAbsent("sum-" + number / PER_SUM, get::applyAsLong) >> shift(number))
                  & 3;
        });
  }

  private static long shift(long number) {
    return 2 * (number % PER_SUM);
  }

  private static Writes toList(LongConsumer add, Supplier<Stream<Long>> list) {
    return new Writes(
        add,
        () -> {
          Map<Long, Long> times = list.get().collect(groupingBy(identity(), counting()));
          return number -> times.getOrDefault(number, 0L);
        });
  }

  @Override
  public String run(long number) {
    write.accept(number);
    return "";
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    return checkApplied(history, losses, reading.get());
  }

  static String checkApplied(List<Op> history, Losses losses, LongUnaryOperator timesApplied) {
    int lost = 0;
    for (Op op : history) {
      long times = timesApplied.applyAsLong(op.number());
      long least = op.isDone() && !losses.touch(op) ? 1 : 0;
      long most = op.outcome() == Op.Outcome.NOT_APPLIED ? 0 : 1;
      assertThat(times).as("times that %s was applied", op).isBetween(least, most);
      lost += op.isDone() && times == 0 ? 1 : 0;
    }
    return lost + " lost in failovers";
  }
}
