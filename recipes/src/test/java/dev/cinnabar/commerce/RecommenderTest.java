package dev.cinnabar.commerce;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecommenderTest {
  private static Recommender recommender(Store store) {
    return Recommender.of(store.open(), "home", ofDays(1));
  }

  @OnEveryBackend
  void userSeesEachItemOnceAcrossPools(Store store) {
    Recommender picks = recommender(store);
    picks.replace("", Names.AWKWARD);
    picks.replace("sale", List.of("a", "new", "new"));
    assertThat(picks.count("sale")).isEqualTo(2);

    for (String user : Names.AWKWARD) {
      assertThat(picks.pick(user, "", 0)).isEmpty();
      assertThat(picks.pick(user, "", 50)).containsExactlyInAnyOrderElementsOf(Names.AWKWARD);
      assertThat(picks.pick(user, "sale", 2)).containsExactly("new");
      assertThat(picks.pick(user, "", 1)).isEmpty();
    }
    picks.forget("a");
    assertThat(picks.pick("a", "sale", 2)).hasSize(2);
    assertThat(picks.pick("a", "no such pool", 2)).isEmpty();
  }

  @OnEveryBackend
  void eachItemAgesOutOfTheHistoryByItself(Store store) {
    Recommender picks = recommender(store);
    picks.replace("books", List.of("old", "recent"));
    picks.markSeen("ann", "recent");
    Recommender.of(store.open(), "home", ofMillis(20)).markSeen("ann", "old");
    store.pass(ofMillis(20));

    assertThat(picks.hasSeen("ann", "old")).isFalse();
    assertThat(picks.hasSeen("ann", "recent")).isTrue();
    assertThat(picks.pick("ann", "books", 2)).containsExactly("old");
    assertThat(store.keysWithoutTtl()).singleElement().asString().endsWith(":books:pool");
    picks.replace("books", List.of());
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void findsTheLastUnseenAmongTwentyThousand(Store store) {
    Recommender picks = recommender(store);
    List<String> items = Names.of("i", 20_000);
    picks.replace("all", items);
    picks.markSeenAll("ann", items.subList(2, 19_999));

    assertThat(picks.pick("ann", "all", 4)).containsExactlyInAnyOrder("i0", "i1", "i19999");
  }

  @OnEveryBackend
  void picksThatRaceGetDifferentItems(Store store) {
    List<Recommender> clients = List.of(recommender(store), recommender(store));
    List<String> items = Names.of("i", 300);
    clients.get(0).replace("all", items);

    assertThat(Crowd.run(8, n -> clients.get(n % 2).pick("ann", "all", 40)))
        .flatMap(picked -> picked)
        .containsExactlyInAnyOrderElementsOf(items);
  }

  @OnEveryBackend
  void pickSeesOnePoolOrTheOtherWhileTheyAreReplaced(Store store) {
    Recommender picks = recommender(store);
    List<List<String>> pools = List.of(Names.of("a", 130), Names.of("b", 70));
    picks.replace("all", pools.get(0));

    List<List<List<String>>> seen =
        Crowd.run(
            3,
            n ->
                Names.of("user", 15).stream()
                    .map(
                        user -> {
                          picks.replace("all", pools.get(n % 2));
                          return picks.pick(n + user, "all", 200);
                        })
                    .toList());

    assertThat(seen.stream().flatMap(List::stream))
        .allMatch(
            got -> pools.stream().anyMatch(p -> p.size() == got.size() && got.containsAll(p)));
  }

  @Test
  void agreesWithAMapOfDeadlines() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Recommender picks = Recommender.of(cinnabar, "home", ofSeconds(10));
      Map<String, Long> seenUntil = new HashMap<>();
      Random random = new Random(5);
      List<String> pool = List.of();
      for (int step = 0; step < 600; step++) {
        clock.advance(ofSeconds(random.nextInt(2)));
        long now = clock.millis();
        if (step % 20 == 0) {
          pool = Names.of("i", random.nextInt(200));
          picks.replace("all", pool);
        }
        List<String> unseen =
            pool.stream().filter(i -> seenUntil.getOrDefault(i, 0L) <= now).toList();
        int count = random.nextInt(15);
        List<String> picked = picks.pick("ann", "all", count);
        assertThat(picked).doesNotHaveDuplicates().hasSize(Math.min(count, unseen.size()));
        assertThat(picked).isSubsetOf(unseen);
        picked.forEach(item -> seenUntil.put(item, now + 10_000));
      }
    }
  }

  @Test
  void everyUnseenItemIsAsLikely() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Recommender picks = Recommender.of(cinnabar, "home", ofDays(1));
      List<String> items = Names.of("i", 70);
      picks.replace("all", items);
      Map<String, Integer> counts = new HashMap<>();
      for (String user : Names.of("u", 1000)) {
        picks.markSeenAll(user, items.subList(5, 65));
        picks.pick(user, "all", 3).forEach(item -> counts.merge(item, 1, Integer::sum));
      }
      // Seven standard deviations either side of 300.
      assertThat(counts.values()).hasSize(10).allMatch(n -> n > 198 && n < 402);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> picks.pick("ann", "all", 201))
          .withMessageContaining("201");
    }
  }
}
