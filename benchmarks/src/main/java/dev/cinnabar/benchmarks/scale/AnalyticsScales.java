package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.Cohort;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

final class AnalyticsScales {
  static final List<Scale> ALL =
      List.of(new Scale("Activity", 10_000_000, "users in 30 days", AnalyticsScales::activity));

  private static final int DAYS = 30;

  /** Each block of users visits on all days, so every day's bitmaps reach their full length. */
  private static final int BLOCK = 60_000;

  /** One user in so many comes back on the day after the first. */
  private static final int RETURNING = 7;

  private AnalyticsScales() {}

  private static List<Timed> activity(Cinnabar cinnabar, int size) {
    Activity active = Activity.of(cinnabar, "app", ZoneOffset.UTC);
    LocalDate last = active.today();
    LocalDate first = last.minusDays(DAYS - 1);
    for (int from = 0; from < size; from += BLOCK) {
      int to = Math.min(size, from + BLOCK);
      for (int day = 0; day < DAYS; day++) {
        List<String> ids = visitors(from, to, day).mapToObj(AnalyticsScales::id).toList();
        active.markAll(ids, first.plusDays(day));
      }
    }
    long onLastDay = visitors(0, size, DAYS - 1).count();
    long returned =
        IntStream.range(0, size).filter(u -> u % RETURNING == 0 && u % DAYS < DAYS - 1).count();
    return List.of(
        new Timed("count a day", i -> check(active.count(last) == onLastDay, "a day's count")),
        new Timed("count 30 days", i -> check(active.count(first, last) == size, "the count")),
        new Timed(
            "count 2 days running",
            i -> check(active.countRunning(2, first, last) == returned, "those who returned")),
        new Timed(
            "retention table",
            i -> {
              List<Cohort> table = active.retentionTable(first, last);
              check(table.stream().mapToLong(Cohort::size).sum() == size, "the cohorts' sizes");
            }),
        new Timed(
            "mark a known user",
            i -> {
              int user = pick(i, size);
              check(!active.mark(id(user), first.plusDays(user % DAYS)), "a repeated mark");
            }),
        new Timed("mark a new user", i -> check(active.mark(id(size + i), last), "a first mark")),
        new Timed(
            "mark 1,000 new users",
            i -> {
              List<String> ids = IntStream.range(0, 1000).mapToObj(n -> i + "-" + n).toList();
              check(active.markAll(ids, last) == ids.size(), "first marks");
            }));
  }

  /** A user's first day is the user's number modulo 30, which {@code from} is a multiple of. */
  private static IntStream visitors(int from, int to, int day) {
    IntStream newcomers = IntStream.iterate(from + day, user -> user < to, user -> user + DAYS);
    IntStream returning =
        IntStream.iterate(from + day - 1, user -> day > 0 && user < to, user -> user + DAYS);
    return IntStream.concat(newcomers, returning.filter(user -> user % RETURNING == 0));
  }

  private static String id(int user) {
    return Long.toString(1_800_000_000_000_000_000L + user * 4099L);
  }
}
