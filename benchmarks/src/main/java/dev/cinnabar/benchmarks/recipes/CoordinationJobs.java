package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Job.unanswered;
import static dev.cinnabar.benchmarks.recipes.Subjects.IDS;
import static dev.cinnabar.benchmarks.recipes.Subjects.fresh;
import static dev.cinnabar.benchmarks.recipes.Subjects.kept;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.Once;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.coordination.Semaphores;
import dev.cinnabar.coordination.Sequence;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.redisson.api.RBucket;
import org.redisson.api.RIdGenerator;
import org.redisson.api.RLock;
import org.redisson.api.RPermitExpirableSemaphore;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;

/** Locks, semaphores, limits, ids and repeats. */
final class CoordinationJobs {
  /** Out of reach, or a faster library would be timed on cheap refusals. */
  static final int LIMIT = 10_000;

  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration RETENTION = Duration.ofSeconds(10);
  private static final int PERMITS = 3;
  private static final int LEASE_SECONDS = 30;

  static final Job<RedissonClient> LOCK =
      new Job<>(
          "Lock and unlock, distinct keys",
          "1,024 locks",
          CoordinationJobs::lock,
          CoordinationJobs::lock);
  static final Job<RedissonClient> RATE_LIMIT =
      new Job<>(
          "Rate limit",
          "1,024 subjects, all allowed",
          CoordinationJobs::limit,
          CoordinationJobs::limit);
  static final Job<RedissonClient> ONCE =
      new Job<>("Run once", "a new id each time", CoordinationJobs::once, CoordinationJobs::once);

  private CoordinationJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        LOCK,
        new Job<>(
            "Lock and unlock, one key",
            "1 lock",
            cinnabar -> onOneKey(lock(cinnabar)),
            redisson -> onOneKey(lock(redisson))),
        new Job<>(
            "Take and return a permit",
            "1,024 semaphores",
            CoordinationJobs::permit,
            CoordinationJobs::permit),
        RATE_LIMIT,
        new Job<>("Next id", "1 sequence", CoordinationJobs::nextId, CoordinationJobs::nextId),
        ONCE);
  }

  private static Predicate<String> onOneKey(Predicate<String> call) {
    return id -> call.test("shared");
  }

  private static Predicate<String> lock(Cinnabar cinnabar) {
    Locks locks = Locks.of(cinnabar, "orders");
    return unanswered(id -> locks.acquire(id).close());
  }

  @SuppressWarnings("LockNotBeforeTry") // Nothing runs under the lock.
  private static Predicate<String> lock(RedissonClient redisson) {
    Function<String, RLock> locks = kept("orders:", redisson::getLock);
    return unanswered(
        id -> {
          RLock lock = locks.apply(id);
          lock.lock();
          lock.unlock();
        });
  }

  private static Predicate<String> permit(Cinnabar cinnabar) {
    Semaphores exports = Semaphores.of(cinnabar, "exports", PERMITS);
    return unanswered(id -> exports.acquire(id).close());
  }

  /** The kind of semaphore that gets a dead holder's permit back, as ours does. */
  private static Predicate<String> permit(RedissonClient redisson) {
    Function<String, RPermitExpirableSemaphore> exports =
        kept("exports:", redisson::getPermitExpirableSemaphore);
    IDS.forEach(id -> exports.apply(id).trySetPermits(PERMITS));
    return id -> {
      RPermitExpirableSemaphore semaphore = exports.apply(id);
      try {
        return semaphore.tryRelease(semaphore.acquire(LEASE_SECONDS, SECONDS));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    };
  }

  private static Predicate<String> limit(Cinnabar cinnabar) {
    RateLimiter limiter = RateLimiter.of(cinnabar, "api", LIMIT, PERIOD);
    return id -> limiter.tryAcquire(id).allowed();
  }

  private static Predicate<String> limit(RedissonClient redisson) {
    Function<String, RRateLimiter> limiters = kept("api:", redisson::getRateLimiter);
    IDS.forEach(id -> limiters.apply(id).trySetRate(RateType.OVERALL, LIMIT, PERIOD));
    return id -> limiters.apply(id).tryAcquire();
  }

  private static Predicate<String> nextId(Cinnabar cinnabar) {
    Sequence invoices = Sequence.of(cinnabar, "invoices");
    return id -> invoices.next() > 0;
  }

  /** An object for each thread: when 64 share one, Redisson 4.8 may leave all waiting for good. */
  private static Predicate<String> nextId(RedissonClient redisson) {
    ThreadLocal<RIdGenerator> invoices =
        ThreadLocal.withInitial(() -> redisson.getIdGenerator("invoices"));
    return id -> invoices.get().nextId() >= 0;
  }

  private static Predicate<String> once(Cinnabar cinnabar) {
    Once<Product> requests = Once.of(cinnabar, "requests", Product.class, RETENTION);
    return id -> requests.run(fresh(), () -> Product.withId(id)).id().equals(id);
  }

  /**
   * Redisson has no object for it. A lock gives the claim that renews itself and makes repeats
   * wait.
   */
  private static Predicate<String> once(RedissonClient redisson) {
    return id -> {
      String request = fresh();
      RBucket<Product> result = redisson.getBucket("results:" + request);
      RLock claim = redisson.getLock("claims:" + request);
      claim.lock();
      try {
        boolean isNew = result.get() == null;
        result.set(Product.withId(id), RETENTION);
        return isNew;
      } finally {
        claim.unlock();
      }
    };
  }
}
