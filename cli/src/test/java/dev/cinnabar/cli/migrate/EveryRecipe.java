package dev.cinnabar.cli.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.analytics.DailyCounters;
import dev.cinnabar.analytics.Presence;
import dev.cinnabar.analytics.UniqueCounts;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.cache.Records;
import dev.cinnabar.cache.Values;
import dev.cinnabar.commerce.Cart;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Lottery;
import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.commerce.Tier;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.Once;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.coordination.Semaphores;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.geo.Distance;
import dev.cinnabar.geo.Nearby;
import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.geo.Search;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.ranking.PrefixIndex;
import dev.cinnabar.ranking.Standing;
import dev.cinnabar.ranking.Trending;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import dev.cinnabar.social.Post;
import dev.cinnabar.social.TagFilter;
import dev.cinnabar.social.Tags;
import dev.cinnabar.time.CalendarPeriod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/**
 * Sample data of every recipe that stores any (all but {@code Topic}), and the answers that it must
 * give wherever it is found. The data lasts for an hour.
 */
final class EveryRecipe {
  record Product(String name, long cents) {}

  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration MONTH = Duration.ofDays(30);
  private static final String AWKWARD = "{张}:三";
  private static final Product TEA = new Product("tea", 450);
  private static final Position BAKERY = Position.latitude(48.8584).longitude(2.2945);

  private final Cinnabar cinnabar;
  private final Instant written;
  private final ZoneId zone;
  private final LocalDate today;

  /** The zone is one in which it is about noon when the data is written, so no day ends. */
  EveryRecipe(Cinnabar cinnabar, Instant written) {
    this.cinnabar = cinnabar;
    this.written = written;
    zone = ZoneOffset.ofHours(12 - written.atOffset(ZoneOffset.UTC).getHour());
    today = LocalDate.ofInstant(written, zone);
  }

  /** Makes a data directory as a crash would leave it: with locks held and jobs running. */
  static void writeTo(Path directory, Path scratch, Cinnabar.Builder onScratch, Instant now)
      throws IOException {
    CountDownLatch end = new CountDownLatch(1);
    try (Cinnabar cinnabar = onScratch.open()) {
      try {
        EveryRecipe sample = new EveryRecipe(cinnabar, now);
        sample.caches(true);
        sample.coordination(true);
        sample.ranking(true);
        sample.social(true);
        sample.commerce(true);
        sample.analytics(true);
        sample.places(true);
        new PendingWork(cinnabar, now).write(end);
        Migrations.copyTree(scratch, directory);
      } finally {
        end.countDown();
      }
    }
    Files.delete(directory.resolve("cinnabar.lock"));
  }

  /** Checks the answers, and leaves them as they are. */
  void check() {
    caches(false);
    coordination(false);
    ranking(false);
    social(false);
    commerce(false);
    analytics(false);
    places(false);
    new PendingWork(cinnabar, written).check();
  }

  /** Carries on with what was under way, which changes the answers. */
  void resume() {
    Values<Long> issued = Values.of(cinnabar, "issued", Long.class);
    assertThat(Sequence.of(cinnabar, "orders").next())
        .isGreaterThan(issued.get("id").orElseThrow());
    try (Lease lease = Locks.of(cinnabar, "orders").acquire("free")) {
      assertThat(lease.token()).isGreaterThan(issued.get("token").orElseThrow());
    }
    assertThat(Stock.of(cinnabar, "warehouse", HOUR).confirm("order-2")).isTrue();
    Map<String, Object> flushed = new HashMap<>();
    views().writeBehind().flush(all -> all.forEach(one -> flushed.put(one.id(), "counts")));
    carts()
        .writeBehind()
        .flush(all -> all.forEach(one -> flushed.put(one.id(), one.state().unitCount())));
    assertThat(flushed).isEqualTo(Map.of("post-1", "counts", "ann", 6L));
    new PendingWork(cinnabar, written).resume();
  }

  private Counters views() {
    return Counters.builder(cinnabar, "views").trackChanges().build();
  }

  private Carts carts() {
    return Carts.builder(cinnabar, "carts").trackChanges().build();
  }

  private void caches(boolean write) {
    var products =
        Cache.builder(cinnabar, "products", Product.class, MONTH).notFoundTtl(HOUR).build();
    var records = Records.of(cinnabar, "records", Product.class);
    var switches = Values.of(cinnabar, "switches", Boolean.class);
    if (write) {
      products.put(AWKWARD, TEA);
      products.get("absent", id -> Optional.empty());
      records.put("tea", TEA);
      switches.set("new-checkout", true, MONTH);
    }
    assertThat(products.getIfPresent(AWKWARD)).contains(TEA);
    assertThat(products.get("absent", id -> Optional.of(TEA))).isEmpty();
    assertThat(records.get("tea")).contains(TEA);
    assertThat(switches.get("new-checkout")).contains(true);
    assertThat(switches.timeToLive("new-checkout").orElseThrow())
        .isBetween(MONTH.minus(HOUR), MONTH);
  }

  private void coordination(boolean write) {
    Locks locks = Locks.builder(cinnabar, "orders").lease(HOUR).build();
    Semaphores exports = Semaphores.builder(cinnabar, "exports", 3).lease(HOUR).build();
    List<RateLimiter> limiters =
        List.of(
            RateLimiter.of(cinnabar, "sliding", 10, MONTH),
            RateLimiter.builder(cinnabar, "fixed", 10, Duration.ofDays(365)).fixedWindow().build(),
            RateLimiter.builder(cinnabar, "bucket", 10, MONTH).tokenBucket(10).build());
    Once<Product> once = Once.of(cinnabar, "receipts", Product.class, MONTH);
    if (write) {
      Values<Long> issued = Values.of(cinnabar, "issued", Long.class);
      issued.set("id", Sequence.of(cinnabar, "orders").next());
      try (Lease lease = locks.acquire("free")) {
        issued.set("token", lease.token());
      }
      assertThat(locks.tryAcquire("held")).isPresent();
      assertThat(exports.tryAcquire("acme")).isPresent();
      limiters.forEach(limiter -> limiter.acquire("ann", 3));
      once.run("request-7", () -> TEA);
    }
    assertThat(locks.isLocked("held")).isTrue();
    assertThat(locks.isLocked("free")).isFalse();
    assertThat(exports.available("acme")).isEqualTo(2);
    assertThat(limiters).map(limiter -> limiter.remaining("ann")).containsOnly(7L);
    assertThat(once.run("request-7", () -> new Product("again", 0))).isEqualTo(TEA);
  }

  private void ranking(boolean write) {
    List<Leaderboard> boards =
        List.of(
            Leaderboard.of(cinnabar, "game"),
            Leaderboard.builder(cinnabar, "weekly")
                .buildPeriodic(CalendarPeriod.WEEK, zone, MONTH)
                .current(),
            Leaderboard.builder(cinnabar, "recent").buildRolling(7, zone));
    Trending news = Trending.of(cinnabar, "news", HOUR);
    PrefixIndex names = PrefixIndex.of(cinnabar, "names");
    if (write) {
      for (Leaderboard board : boards) {
        board.add("bob", 10);
        board.add("ann", 10);
        board.add(AWKWARD, 30);
      }
      news.addAll(Map.of("story-1", 1, "story-2", 5));
      names.addAll(List.of("Adam", "adam", "Bob", "张三"));
    }
    for (Leaderboard board : boards) {
      assertThat(board.top(5))
          .extracting(Standing::member, Standing::score)
          .containsExactly(tuple(AWKWARD, 30.0), tuple("bob", 10.0), tuple("ann", 10.0));
    }
    assertThat(news.top(5)).map(Standing::member).containsExactly("story-2", "story-1");
    assertThat(names.startingWith("a", Cursor.first(9)).items()).containsExactly("Adam", "adam");
  }

  private void social(boolean write) {
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    Likes likes = Likes.of(cinnabar, "posts");
    Tags phones = Tags.of(cinnabar, "phones");
    if (write) {
      people.followAll(
          Map.of("tom", List.of("jerry", "spike"), "jerry", List.of("spike", AWKWARD)));
      feeds.add("jerry", "post-2");
      feeds.refill(List.of(new Post("spike", "post-1", written.minus(HOUR))));
      likes.likeAll(Map.of("ann", List.of("post-1"), "bob", List.of("post-1")));
      phones.add("pixel", "os:android", "sale");
      phones.add("iphone", "os:ios", "sale");
    }
    assertThat(Page.stream(at -> people.followers("spike", at))).containsOnly("tom", "jerry");
    assertThat(people.suggestions("tom", 5)).containsExactly(AWKWARD);
    assertThat(Page.stream(at -> feeds.inbox("tom", at)))
        .map(Post::id)
        .containsExactly("post-2", "post-1");
    assertThat(likes.state("ann", "post-1")).isEqualTo(new Likes.State(true, 2));
    assertThat(Page.stream(at -> likes.likedBy("bob", at))).containsExactly("post-1");
    assertThat(phones.tagsOf("pixel")).containsOnly("os:android", "sale");
    assertThat(Page.stream(at -> phones.find(TagFilter.facets(List.of("os:ios")), at)))
        .containsExactly("iphone");
  }

  private void commerce(boolean write) {
    Stock stock = Stock.of(cinnabar, "warehouse", HOUR);
    Lottery lottery = Lottery.of(cinnabar, "spring");
    Recommender picks = Recommender.of(cinnabar, "home", MONTH);
    Values<String> winners = Values.of(cinnabar, "winners", String.class);
    if (write) {
      carts().add("ann", "tea", 5);
      carts().add("ann", "pot", 1);
      stock.add("tea", 100);
      stock.reserve("order-1", "ann", Map.of("tea", 3));
      stock.confirm("order-1");
      stock.reserve("order-2", "bob", Map.of("tea", 5));
      lottery.enterAll(List.of("ann", "bob", "cat"));
      winners.set("car", lottery.draw(List.of(new Tier("car", 1))).winners("car").get(0));
      picks.replace("books", List.of("emma", "dune", "ulysses"));
      picks.markSeen("ann", "dune");
    }
    assertThat(carts().get("ann").lines())
        .containsExactly(new Cart.Line("tea", 5), new Cart.Line("pot", 1));
    assertThat(stock.level("tea")).isEqualTo(new Stock.Level(92, 5, 3));
    assertThat(lottery.count()).isEqualTo(3);
    assertThat(lottery.result().orElseThrow().winners("car"))
        .containsExactly(winners.get("car").orElseThrow());
    assertThat(picks.count("books")).isEqualTo(3);
    assertThat(picks.hasSeen("ann", "dune")).isTrue();
    assertThat(picks.hasSeen("ann", "emma")).isFalse();
  }

  private void analytics(boolean write) {
    LocalDate yesterday = today.minusDays(1);
    DailyCounters signUps = Counters.of(cinnabar, "sign-ups").daily(zone, MONTH);
    CheckIns daily = CheckIns.of(cinnabar, "daily", zone);
    Activity active = Activity.of(cinnabar, "app", zone);
    Presence chat = Presence.of(cinnabar, "chat", HOUR);
    UniqueCounts visitors = UniqueCounts.of(cinnabar, "visitors", zone);
    if (write) {
      views().add("post-1", Long.MAX_VALUE);
      views().field("likes").add("post-1", 2);
      signUps.on(yesterday).add("web", 4);
      daily.checkIn("ann");
      daily.makeUp("ann", yesterday);
      active.markAll(List.of("ann", "1800000000000000001"), yesterday);
      active.markAll(List.of("ann", AWKWARD), today);
      chat.heartbeat("ann");
      visitors.addAll("/home", List.of("ann", "bob"), yesterday);
      visitors.addAll("/home", List.of("bob", "cat"), today);
    }
    assertThat(views().get("post-1")).isEqualTo(Long.MAX_VALUE);
    assertThat(views().field("likes").get("post-1")).isEqualTo(2);
    assertThat(signUps.on(yesterday).get("web")).isEqualTo(4);
    assertThat(daily.streak("ann")).isEqualTo(2);
    assertThat(active.count(yesterday, today)).isEqualTo(3);
    assertThat(active.countRunning(2, yesterday, today)).isOne();
    assertThat(chat.onlineAmong(List.of("ann", "bob"))).containsExactly("ann");
    assertThat(visitors.count("/home", yesterday, today)).isEqualTo(3);
  }

  private void places(boolean write) {
    Places shops = Places.builder(cinnabar, "shops").expireAfterWrite(MONTH).build();
    if (write) {
      shops.put("bakery", BAKERY);
      shops.put("florist", Position.latitude(48.8606).longitude(2.3376));
      shops.put("far", Position.latitude(59.9).longitude(10.7));
    }
    assertThat(shops.nearest(Search.from(BAKERY).within(Distance.ofKilometers(5)), 9))
        .map(Nearby::id)
        .containsExactly("bakery", "florist");
  }
}
