package dev.cinnabar.benchmarks.recipes;

import dev.cinnabar.Cinnabar;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;

/**
 * A row: one job, done by a recipe and in another way, such as by Redisson. Each side sets itself
 * up, off the clock, and gives the call to time. That takes one of the {@link Subjects}, and tells
 * whether the answer was right.
 *
 * @param <T> what the other side works with
 */
public record Job<T>(
    String name,
    String data,
    Function<Cinnabar, Predicate<String>> recipe,
    Function<T, Predicate<String>> other) {

  public static List<Job<RedissonClient>> besideRedisson() {
    return Stream.of(
            CoordinationJobs.all(),
            CacheJobs.all(),
            AnalyticsJobs.all(),
            RankingJobs.all(),
            MessagingJobs.all(),
            SocialJobs.all(),
            GeoJobs.all())
        .flatMap(List::stream)
        .toList();
  }

  /** The same call of the recipe, beside something else. */
  <U> Job<U> beside(String name, Function<U, Predicate<String>> other) {
    return new Job<>(name, data, recipe, other);
  }

  /** A call that has no answer to check, and throws if it fails. */
  static Predicate<String> unanswered(Consumer<String> call) {
    return id -> {
      call.accept(id);
      return true;
    };
  }
}
