package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Job.unanswered;
import static dev.cinnabar.benchmarks.recipes.Subjects.fresh;
import static dev.cinnabar.benchmarks.recipes.Subjects.kept;
import static java.time.ZoneOffset.UTC;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.analytics.UniqueCounts;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.redisson.api.RAtomicLong;
import org.redisson.api.RBitSet;
import org.redisson.api.RHyperLogLog;
import org.redisson.api.RedissonClient;

/** Counters, bitmaps and HyperLogLogs. */
final class AnalyticsJobs {
  private static final int DAY_OF_MONTH = 15;

  private AnalyticsJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        new Job<>("Increment", "1,024 counters", AnalyticsJobs::add, AnalyticsJobs::add),
        new Job<>(
            "Check in", "a new user each time", AnalyticsJobs::checkIn, AnalyticsJobs::checkIn),
        new Job<>(
            "Mark as active", "1,024 users, who return", AnalyticsJobs::mark, AnalyticsJobs::mark),
        new Job<>(
            "Count a visitor",
            "1 page, a new visitor each time",
            AnalyticsJobs::visit,
            AnalyticsJobs::visit));
  }

  private static Predicate<String> add(Cinnabar cinnabar) {
    Counters views = Counters.of(cinnabar, "views");
    return id -> views.add(id, 1) > 0;
  }

  private static Predicate<String> add(RedissonClient redisson) {
    Function<String, RAtomicLong> views = kept("views:", redisson::getAtomicLong);
    return id -> views.apply(id).incrementAndGet() > 0;
  }

  private static Predicate<String> checkIn(Cinnabar cinnabar) {
    CheckIns daily = CheckIns.of(cinnabar, "daily", UTC);
    return id -> daily.checkIn(fresh());
  }

  private static Predicate<String> checkIn(RedissonClient redisson) {
    return id -> !redisson.getBitSet("daily:" + fresh()).set(DAY_OF_MONTH);
  }

  private static Predicate<String> mark(Cinnabar cinnabar) {
    Activity active = Activity.of(cinnabar, "active", UTC);
    return unanswered(active::mark);
  }

  private static Predicate<String> mark(RedissonClient redisson) {
    RBitSet active = redisson.getBitSet("active:today");
    return unanswered(id -> active.set(Long.parseLong(id)));
  }

  private static Predicate<String> visit(Cinnabar cinnabar) {
    UniqueCounts visitors = UniqueCounts.of(cinnabar, "visitors", UTC);
    return unanswered(id -> visitors.add("home", fresh()));
  }

  private static Predicate<String> visit(RedissonClient redisson) {
    RHyperLogLog<String> visitors = redisson.getHyperLogLog("visitors:home:today");
    return unanswered(id -> visitors.add(fresh()));
  }
}
