package dev.cinnabar.benchmarks.recipes;

import dev.cinnabar.benchmarks.recipes.Library.Product;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * A row of the suite.
 *
 * @param call sets a library up, and gives a call that throws unless its answer is right
 */
public record Job(String name, String data, Function<Library, Consumer<String>> call) {
  static final List<String> IDS = IntStream.range(0, 1024).mapToObj(Integer::toString).toList();

  public static final List<Job> ALL =
      List.of(
          new Job("Lock and unlock, distinct keys", "1,024 locks", Library::lockAndUnlock),
          new Job("Lock and unlock, one key", "1 lock", Job::oneLock),
          new Job("Rate limit", "1,024 subjects, all allowed", Job::rateLimit),
          new Job("Increment", "1,024 counters", Job::increment),
          new Job("Cache read", "1,024 records, all hits", Job::cacheRead),
          new Job("Add to a score", "a board of 1,024", Job::addToScore),
          new Job("Read a rank", "a board of 1,024", Job::readRank));

  private static Consumer<String> oneLock(Library library) {
    Consumer<String> lockAndUnlock = library.lockAndUnlock();
    return id -> lockAndUnlock.accept("shared");
  }

  /** The limit is out of reach, or a faster library would be timed on cheap refusals. */
  private static Consumer<String> rateLimit(Library library) {
    Predicate<String> allowed = library.rateLimit(IDS, 10_000, Duration.ofSeconds(1));
    return id -> check(allowed.test(id), "A permit was refused to ", id);
  }

  private static Consumer<String> increment(Library library) {
    ToLongFunction<String> increment = library.increment();
    return id -> check(increment.applyAsLong(id) > 0, "There is no count for ", id);
  }

  private static Consumer<String> cacheRead(Library library) {
    Function<String, Product> read = library.cacheRead(IDS, Duration.ofDays(1));
    return id -> check(read.apply(id).id().equals(id), "The wrong product was read for ", id);
  }

  private static Consumer<String> addToScore(Library library) {
    ToDoubleFunction<String> add = library.addToScore();
    return id -> check(add.applyAsDouble(id) > 0, "There is no score for ", id);
  }

  private static Consumer<String> readRank(Library library) {
    ToLongFunction<String> rank = library.readRank(IDS);
    return id -> check(rank.applyAsLong(id) == Long.parseLong(id) + 1, "A wrong rank for ", id);
  }

  private static void check(boolean right, String otherwise, String id) {
    if (!right) {
      throw new IllegalStateException(otherwise + id);
    }
  }
}
