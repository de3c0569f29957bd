package dev.cinnabar.benchmarks.recipes;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.redisson.Redisson;
import org.redisson.api.RAtomicLong;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RScoredSortedSet;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Redisson on its defaults. Each subject's object is kept, so that making it is not timed. */
final class RedissonLibrary implements Library {
  private final RedissonClient redisson;

  RedissonLibrary(Consumer<Config> topology) {
    Config config = new Config();
    topology.accept(config);
    redisson = Redisson.create(config);
  }

  static String address(int port) {
    return "redis://127.0.0.1:" + port;
  }

  private static <T> Function<String, T> kept(String prefix, Function<String, T> byName) {
    Map<String, T> objects = new ConcurrentHashMap<>();
    Function<String, T> maker = id -> byName.apply(prefix + id);
    return id -> objects.computeIfAbsent(id, maker);
  }

  @Override
  @SuppressWarnings("LockNotBeforeTry") // Nothing runs under the lock.
  public Consumer<String> lockAndUnlock() {
    Function<String, RLock> locks = kept("orders:", redisson::getLock);
    return id -> {
      RLock lock = locks.apply(id);
      lock.lock();
      lock.unlock();
    };
  }

  @Override
  public Predicate<String> rateLimit(List<String> ids, int limit, Duration period) {
    Function<String, RRateLimiter> limiters = kept("api:", redisson::getRateLimiter);
    ids.forEach(id -> limiters.apply(id).trySetRate(RateType.OVERALL, limit, period));
    return id -> limiters.apply(id).tryAcquire();
  }

  @Override
  public ToLongFunction<String> increment() {
    Function<String, RAtomicLong> views = kept("views:", redisson::getAtomicLong);
    return id -> views.apply(id).incrementAndGet();
  }

  @Override
  public Function<String, Product> cacheRead(List<String> ids, Duration ttl) {
    Function<String, RBucket<Product>> products = kept("products:", redisson::getBucket);
    ids.forEach(id -> products.apply(id).set(Product.withId(id), ttl));
    return id -> products.apply(id).get();
  }

  @Override
  public ToDoubleFunction<String> addToScore() {
    RScoredSortedSet<String> game = redisson.getScoredSortedSet("game");
    return id -> game.addScore(id, 1);
  }

  @Override
  public ToLongFunction<String> readRank(List<String> ids) {
    RScoredSortedSet<String> season = redisson.getScoredSortedSet("season");
    ids.forEach(id -> season.add(ids.size() - ids.indexOf(id), id));
    return id -> season.revRank(id) + 1L;
  }

  @Override
  public void close() {
    redisson.shutdown(0, 10, SECONDS);
  }
}
