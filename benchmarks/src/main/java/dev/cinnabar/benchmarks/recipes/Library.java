package dev.cinnabar.benchmarks.recipes;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * A client library. Each method does a job's set-up, off the clock, and gives the call to time,
 * which takes a subject's id.
 */
public interface Library extends AutoCloseable {
  /** What the cache holds. */
  record Product(String id, String name, long priceInCents, int inStock) {
    static Product withId(String id) {
      return new Product(id, "Product number " + id, 1999, 12);
    }
  }

  /** Cinnabar's recipes, at any of its URIs. */
  static Library cinnabar(String uri) {
    return new CinnabarLibrary(uri);
  }

  static Library redisson(int port) {
    return new RedissonLibrary(
        config -> config.useSingleServer().setAddress(RedissonLibrary.address(port)));
  }

  static Library redissonOnCluster(int port) {
    return new RedissonLibrary(
        config -> config.useClusterServers().addNodeAddress(RedissonLibrary.address(port)));
  }

  /** Waits for a lock that renews itself, and releases it. */
  Consumer<String> lockAndUnlock();

  /** Asks for a permit within a sliding window, and tells whether it was given. */
  Predicate<String> rateLimit(List<String> ids, int limit, Duration period);

  /** Adds one to a counter, and gives its new value. */
  ToLongFunction<String> increment();

  /** Reads and decodes a cached product, from the store and never from a near cache. */
  Function<String, Product> cacheRead(List<String> ids, Duration ttl);

  /** Adds one to a member's score on a board, and gives the new score. */
  ToDoubleFunction<String> addToScore();

  /** Gives a member's rank, from 1, on a board that has these members in this order. */
  ToLongFunction<String> readRank(List<String> ids);

  @Override
  void close();
}
