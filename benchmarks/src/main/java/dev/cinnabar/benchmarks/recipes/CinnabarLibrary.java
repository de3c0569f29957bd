package dev.cinnabar.benchmarks.recipes;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.ranking.Leaderboard;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Cinnabar's recipes on their defaults. */
final class CinnabarLibrary implements Library {
  private final Cinnabar cinnabar;

  CinnabarLibrary(String uri) {
    cinnabar = Cinnabar.open(uri);
  }

  @Override
  public Consumer<String> lockAndUnlock() {
    Locks locks = Locks.of(cinnabar, "orders");
    return id -> locks.acquire(id).close();
  }

  @Override
  public Predicate<String> rateLimit(List<String> ids, int limit, Duration period) {
    RateLimiter limiter = RateLimiter.of(cinnabar, "api", limit, period);
    return id -> limiter.tryAcquire(id).allowed();
  }

  @Override
  public ToLongFunction<String> increment() {
    Counters views = Counters.of(cinnabar, "views");
    return id -> views.add(id, 1);
  }

  @Override
  public Function<String, Product> cacheRead(List<String> ids, Duration ttl) {
    Cache<Product> products = Cache.of(cinnabar, "products", Product.class, ttl);
    ids.forEach(id -> products.get(id, missing -> Optional.of(Product.withId(missing))));
    return id -> products.get(id, missing -> Optional.empty()).orElseThrow();
  }

  @Override
  public ToDoubleFunction<String> addToScore() {
    Leaderboard game = Leaderboard.of(cinnabar, "game");
    return id -> game.add(id, 1);
  }

  @Override
  public ToLongFunction<String> readRank(List<String> ids) {
    Leaderboard season = Leaderboard.of(cinnabar, "season");
    ids.forEach(id -> season.set(id, ids.size() - ids.indexOf(id)));
    return id -> season.standing(id).orElseThrow().rank();
  }

  @Override
  public void close() {
    cinnabar.close();
  }
}
