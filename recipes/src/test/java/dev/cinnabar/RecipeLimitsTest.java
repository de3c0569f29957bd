package dev.cinnabar;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.Once;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.ranking.Trending;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.TagFilter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Limits on arguments and options, from both sides: the limit is taken, and one more is not. */
class RecipeLimitsTest {
  private final Cinnabar cinnabar = Cinnabar.open("mem:");

  @AfterEach
  void close() {
    cinnabar.close();
  }

  @Test
  void namesAndShards() {
    takesUpTo(256, n -> Cinnabar.builder("mem:").namespace("x".repeat(n)));
    takesUpTo(256, n -> Counters.of(cinnabar, "x".repeat(n)));
    takesUpTo(4096, n -> Counters.builder(cinnabar, "views").shards(n).build().add("a", 1));
  }

  @Test
  void times() {
    takesDownTo(100, n -> Cinnabar.builder("mem:").timeout(ofMillis(n)));
    takesUpTo(3_600_000, n -> Cinnabar.builder("mem:").timeout(ofMillis(n)));
    takesUpTo(36_600, n -> Cache.of(cinnabar, "texts", String.class, ofDays(n)).put("a", "b"));
    takesUpTo(3660, n -> Once.of(cinnabar, "texts", String.class, ofDays(n)));
  }

  @Test
  void leases() {
    takesDownTo(100, n -> Locks.builder(cinnabar, "orders").lease(ofMillis(n)));
    takesUpTo(24, n -> Locks.builder(cinnabar, "orders").lease(ofHours(n)));
    takesDownTo(100, n -> JobQueue.builder(cinnabar, "jobs", Long.class).lease(ofMillis(n)));
    takesDownTo(100, n -> EventLog.builder(cinnabar, "log", Long.class).lease(ofMillis(n)));
  }

  @Test
  void rates() {
    takesUpTo(0, n -> RateLimiter.of(cinnabar, "api", 1_000_000_000_000_000L + n, ofDays(1)));
    takesDownTo(1, n -> RateLimiter.of(cinnabar, "api", 1, ofMillis(n)));
    takesUpTo(3660, n -> RateLimiter.of(cinnabar, "api", 1, ofDays(n)));
    takesUpTo(3660, n -> RateLimiter.builder(cinnabar, "api", 1, ofDays(1)).tokenBucket(n));
  }

  @Test
  void days() {
    Activity active = Activity.builder(cinnabar, "app", UTC).retention(ofDays(36_600)).build();
    takesDownTo(0, n -> active.mark("ann", LocalDate.ofEpochDay(n)));
    LocalDate last = LocalDate.of(1969, 1, 1);
    Activity recent = Activity.of(cinnabar, "recent", UTC);
    takesUpTo(36_600, n -> recent.count(last.minusDays(n - 1), last));
  }

  @Test
  void workers() {
    JobQueue<Long> jobs = JobQueue.of(cinnabar, "jobs", Long.class);
    takesUpTo(1000, n -> jobs.work(n, job -> {}).close());
    takesUpTo(1000, n -> jobs.schedule("daily", ("%-" + n + "s").formatted("@daily"), UTC, 1L));
    var changes = Counters.builder(cinnabar, "views").trackChanges().build().writeBehind();
    takesUpTo(1000, changes::batchSize);
  }

  @Test
  void trending() {
    takesDownTo(1000, n -> Trending.of(cinnabar, "news", ofMillis(n)));
    takesUpTo(366, n -> Trending.of(cinnabar, "news", ofDays(n)));
    takesUpTo(10_000_000, n -> Trending.builder(cinnabar, "news", ofDays(1)).capacity(n));
  }

  @Test
  void social() {
    Follows people = Follows.of(cinnabar, "people");
    takesUpTo(1000, n -> Feeds.builder(cinnabar, "home", people).cap(n));
    takesUpTo(100_000, n -> Feeds.builder(cinnabar, "home", people).pushLimit(n));
    takesUpTo(200, n -> TagFilter.facets(ids(n)));
  }

  @Test
  void onlyTheLatestThousandFollowsVote() {
    Follows people = Follows.of(cinnabar, "people");
    people.follow("tom", "jerry");
    people.follow("jerry", "!first");
    people.followAll(Map.of("jerry", ids(999)));
    assertThat(people.suggestions("tom", 1)).containsExactly("!first");

    people.follow("jerry", "latest");
    assertThat(people.suggestions("tom", 1000)).contains("latest").doesNotContain("!first");
  }

  @Test
  void commerce() {
    takesUpTo(1_000_000, n -> Carts.builder(cinnabar, "carts").maxQuantity(n));
    takesUpTo(200, n -> Carts.builder(cinnabar, "carts").maxLines(n));
    Carts carts = Carts.builder(cinnabar, "carts").maxLines(200).build();
    takesUpTo(200, n -> carts.addAll("ann", oneOfEach(n)));
    Stock stock = Stock.of(cinnabar, "shop", ofHours(1));
    takesUpTo(200, n -> stock.reserve("order", "ann", oneOfEach(n)));
    takesUpTo(200, n -> Recommender.of(cinnabar, "home", ofDays(1)).pick("ann", "books", n));
  }

  private static void takesUpTo(int most, IntConsumer call) {
    call.accept(most);
    assertThatIllegalArgumentException().isThrownBy(() -> call.accept(most + 1));
  }

  private static void takesDownTo(int least, IntConsumer call) {
    takesUpTo(-least, n -> call.accept(-n));
  }

  private static List<String> ids(int count) {
    return IntStream.range(0, count).mapToObj(i -> "id" + i).toList();
  }

  private static Map<String, Integer> oneOfEach(int products) {
    return ids(products).stream().collect(toMap(id -> id, id -> 1));
  }
}
