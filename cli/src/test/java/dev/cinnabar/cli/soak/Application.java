package dev.cinnabar.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.Once;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.messaging.Deques;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.Worker;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.social.Follows;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Recipes in database 0, used so that what they store should not grow. */
final class Application implements AutoCloseable {
  /** How each id starts. No key that is named after one should last. */
  static final String NEW_ID = "new-id-";

  private static final Duration BRIEFLY = Duration.ofSeconds(1);

  private final Cinnabar cinnabar;
  private final Worker worker;
  private final List<Consumer<String>> uses;
  private long steps;

  Application(int port) {
    cinnabar = Cinnabar.builder("redis://127.0.0.1:" + port).timeout(Duration.ofMinutes(1)).open();
    var cache =
        Cache.builder(cinnabar, "soak", String.class, BRIEFLY).nearCache(100, BRIEFLY).build();
    var once = Once.of(cinnabar, "soak", String.class, BRIEFLY);
    var limiter = RateLimiter.of(cinnabar, "soak", 5, BRIEFLY);
    var locks = Locks.of(cinnabar, "soak");
    var sequence = Sequence.of(cinnabar, "soak");
    var counters = Counters.of(cinnabar, "soak");
    var board = Leaderboard.of(cinnabar, "soak");
    var follows = Follows.of(cinnabar, "soak");
    var deques = Deques.of(cinnabar, "soak", String.class);
    var jobs = JobQueue.of(cinnabar, "soak", String.class);
    var stock = Stock.builder(cinnabar, "soak", BRIEFLY).retention(BRIEFLY).build();
    stock.add("tea", 1_000);
    worker = jobs.work(2, job -> counters.add("jobs", 1));
    uses =
        List.of(
            id -> assertThat(cache.get(id, Optional::of)).contains(id),
            id -> assertThat(once.run(id, () -> id)).isEqualTo(id),
            id -> assertThat(limiter.tryAcquire(id).allowed()).isTrue(),
            id -> locks.acquire(id).release(),
            id -> board.add("ann", sequence.next() % 10),
            id -> assertThat(follows.follow(id, "ann") && follows.unfollow(id, "ann")).isTrue(),
            id -> {
              deques.addLast(id, id);
              assertThat(deques.takeFirst(id, BRIEFLY)).contains(id);
            },
            jobs::add,
            id -> {
              stock.reserve(id, id, Map.of("tea", 1));
              stock.release(id);
            });
  }

  /** Uses the next recipe, with an id that is new. */
  void step() {
    steps++;
    uses.get((int) (steps % uses.size())).accept(NEW_ID + steps);
  }

  @Override
  public void close() {
    worker.close();
    cinnabar.close();
  }
}
