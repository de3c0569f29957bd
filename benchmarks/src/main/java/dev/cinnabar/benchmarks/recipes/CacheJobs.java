package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Job.unanswered;
import static dev.cinnabar.benchmarks.recipes.Subjects.IDS;
import static dev.cinnabar.benchmarks.recipes.Subjects.kept;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.cache.Records;
import dev.cinnabar.cache.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.redisson.api.RBucket;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;

/** Caches, values and records. Every read goes to the store, as neither side has a near cache. */
final class CacheJobs {
  private static final Duration TTL = Duration.ofDays(1);

  static final Job<RedissonClient> READ =
      new Job<>("Cache read", "1,024 records, all hits", CacheJobs::read, CacheJobs::read);

  private CacheJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        READ,
        new Job<>("Set a value", "1,024 records", CacheJobs::set, CacheJobs::set),
        new Job<>("Write a record", "1,024 hashes of 4", CacheJobs::put, CacheJobs::put),
        new Job<>("Read a record", "1,024 hashes of 4", CacheJobs::get, CacheJobs::get));
  }

  private static Predicate<String> read(Cinnabar cinnabar) {
    Cache<Product> products = Cache.of(cinnabar, "products", Product.class, TTL);
    IDS.forEach(id -> products.put(id, Product.withId(id)));
    return id -> products.get(id, missing -> Optional.empty()).orElseThrow().id().equals(id);
  }

  private static Predicate<String> read(RedissonClient redisson) {
    Function<String, RBucket<Product>> products = kept("products:", redisson::getBucket);
    IDS.forEach(id -> products.apply(id).set(Product.withId(id), TTL));
    return id -> products.apply(id).get().id().equals(id);
  }

  private static Predicate<String> set(Cinnabar cinnabar) {
    Values<Product> offers = Values.of(cinnabar, "offers", Product.class);
    return unanswered(id -> offers.set(id, Product.withId(id)));
  }

  private static Predicate<String> set(RedissonClient redisson) {
    Function<String, RBucket<Product>> offers = kept("offers:", redisson::getBucket);
    return unanswered(id -> offers.apply(id).set(Product.withId(id)));
  }

  private static Predicate<String> put(Cinnabar cinnabar) {
    Records<Product> stock = Records.of(cinnabar, "stock", Product.class);
    return unanswered(id -> stock.put(id, Product.withId(id)));
  }

  private static Predicate<String> put(RedissonClient redisson) {
    Function<String, RMap<String, Object>> stock = kept("stock:", redisson::getMap);
    return unanswered(id -> stock.apply(id).putAll(fieldsOf(Product.withId(id))));
  }

  private static Map<String, Object> fieldsOf(Product product) {
    return Map.of(
        "id",
        product.id(),
        "name",
        product.name(),
        "priceInCents",
        product.priceInCents(),
        "inStock",
        product.inStock());
  }

  private static Predicate<String> get(Cinnabar cinnabar) {
    Records<Product> stock = Records.of(cinnabar, "stock", Product.class);
    IDS.forEach(id -> stock.put(id, Product.withId(id)));
    return id -> stock.get(id).orElseThrow().id().equals(id);
  }

  private static Predicate<String> get(RedissonClient redisson) {
    Function<String, RMap<String, Object>> stock = kept("stock:", redisson::getMap);
    IDS.forEach(id -> stock.apply(id).putAll(fieldsOf(Product.withId(id))));
    return id -> id.equals(stock.apply(id).readAllMap().get("id"));
  }
}
