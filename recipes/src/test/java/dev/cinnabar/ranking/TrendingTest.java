package dev.cinnabar.ranking;

import static dev.cinnabar.ranking.LeaderboardTest.assertRefused;
import static dev.cinnabar.ranking.LeaderboardTest.members;
import static dev.cinnabar.ranking.LeaderboardTest.tied;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrendingTest {
  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var news = Trending.of(cinnabar, "news", Duration.ofHours(6));
    news.add("story-1", 1); // a view
    news.add("story-2", 5); // a like
    List<Standing> hot = news.top(10);

    assertThat(members(hot)).containsExactly("story-2", "story-1");
    assertThat(news.standing("story-1").orElseThrow().rank()).isEqualTo(2);
    assertThat(news.top(0)).isEmpty();
    assertThat(store.keysWithoutTtl()).singleElement().asString().endsWith(".terms");
    assertThat(List.of(news.remove("story-2"), news.remove("story-2")))
        .containsExactly(true, false);
    assertThat(news.standing("story-2")).isEmpty();
  }

  @OnEveryBackend
  void scoresAddUpAndHalveByTheStoresClock(Store store) {
    ManualClock wrong = new ManualClock(Instant.EPOCH);
    Trending news = Trending.of(store.open(builder -> builder.clock(wrong)), "news", ofSeconds(1));
    Instant start = store.now();
    news.add("old", 3);
    news.add("old", 5);
    store.pass(Duration.ofMillis(200));
    double score = news.standing("old").orElseThrow().score();
    double mostHalfLives = (Duration.between(start, store.now()).toMillis() + 2) / 1000.0;

    assertThat(score).isBetween(8 * Math.pow(0.5, mostHalfLives), 8 * Math.pow(0.5, 0.198));
    news.add("new", 7.5);
    assertThat(members(news.top(2))).containsExactly("new", "old");
  }

  @Test
  void agreesWithDecayedSumsAfterYearsOfRunning() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
    Random random = new Random(1);
    Map<String, Double> model = new HashMap<>();
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Trending news = Trending.of(cinnabar, "news", ofHours(6));
      for (int event = 0; event < 5_000; event++) {
        int minutes = random.nextInt(5) == 0 ? random.nextInt(20_000) : random.nextInt(10);
        clock.advance(ofMinutes(minutes));
        model.replaceAll((item, score) -> score * Math.pow(0.5, minutes / 360.0));
        String item = "i" + random.nextInt(5);
        double weight = Math.pow(10, random.nextDouble() * 6 - 2);

        assertThat(news.add(item, weight))
            .isCloseTo(model.merge(item, weight, Double::sum), withinPercentage(1e-6));
        List<String> order =
            model.keySet().stream().sorted(Comparator.comparing(model::get).reversed()).toList();
        assertThat(members(news.top(9))).isEqualTo(order);
      }
      assertThat(Instant.ofEpochMilli(clock.millis())).isAfter("2040-01-01T00:00:00Z");

      clock.advance(ofHours(601));
      assertThat(news.count()).isZero();
    }
  }

  @OnEveryBackend
  void sizeIsBoundedYetNewcomersCanClimb(Store store) {
    Trending news = Trending.builder(store.open(), "news", ofDays(366)).capacity(100).build();
    news.add("leader", 1000);
    news.addAll(tied(20_000, 5));
    assertThat(news.count()).isBetween(90L, 100L);

    for (int round = 0; round < 20; round++) {
      news.addAll(Map.of("x", 1, "y", 1));
    }
    assertThat(members(news.top(3))).startsWith("leader").contains("x", "y");
  }

  @OnEveryBackend
  void anyStringIsAnItem(Store store) {
    Trending news = Trending.of(store.open(), "{a}b", ofDays(366));
    AwkwardIds.ALL.forEach(id -> news.add(id, 1));
    assertThat(members(news.top(99))).containsExactlyInAnyOrderElementsOf(AwkwardIds.ALL);
  }

  @OnEveryBackend
  void badInputAndAnotherHalfLifeAreRefusedByValue(Store store) {
    Cinnabar cinnabar = store.open();
    Trending news = Trending.of(cinnabar, "news", ofHours(1));
    news.add("a", 1);

    assertRefused("NaN", () -> news.add("b", Double.NaN));
    assertRefused("-1", () -> news.addAll(Map.of("b", 1, "c", -1)));
    assertRefused("is 0", () -> news.add("b", 0));
    assertRefused("1.0E300", () -> news.add("b", 1e300));
    assertRefused("1001", () -> news.top(1001));
    assertRefused("PT0S", () -> Trending.of(cinnabar, "news", Duration.ZERO));
    assertRefused("is 0", () -> Trending.builder(cinnabar, "news", ofHours(1)).capacity(0));
    Trending slower = Trending.of(store.open(), "news", ofHours(2));
    assertRefused("half-life PT1H", () -> slower.add("b", 1));
    assertRefused("half-life PT1H", () -> slower.top(1));
    assertThat(news.count()).isOne();
  }
}
