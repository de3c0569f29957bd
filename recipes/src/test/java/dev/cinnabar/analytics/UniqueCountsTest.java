package dev.cinnabar.analytics;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

class UniqueCountsTest {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
  private static final LocalDate TODAY = LocalDate.of(2027, 1, 1);

  private final ManualClock clock = new ManualClock(TODAY.atStartOfDay(ZONE).toInstant());

  private Cinnabar open(Store store) {
    return store.open(builder -> builder.clock(clock));
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = open(store);
    ZoneId zone = ZONE;
    LocalDate today = TODAY;
    LocalDate monday = LocalDate.of(2026, 12, 28);

    var visitors = UniqueCounts.of(cinnabar, "visitors", zone);
    visitors.add("/home", "ann");
    visitors.addAll("/home", List.of("ann", "bob"), monday);
    visitors.add("/cart", "cat");

    long thisWeek = visitors.count("/home", monday, today); // 2
    long bothPages = visitors.countUnion(List.of("/home", "/cart"), monday, today); // 3

    assertThat(thisWeek).isEqualTo(2);
    assertThat(bothPages).isEqualTo(3);
    assertThat(visitors.count("/home", today)).isOne();
    assertThat(visitors.count("/none", today)).isZero();
    assertThat(visitors.countUnion(List.of(), monday, today)).isZero();
    assertThat(store.keys()).hasSize(4);
    assertThat(store.keysWithoutTtl()).singleElement().asString().endsWith(".settings");
  }

  @OnEveryBackend
  void unionOverPagesAndDaysIsThatOfPfcountOnEveryBackend(Store store) {
    Cinnabar cinnabar = open(store);
    UniqueCounts visitors = UniqueCounts.of(cinnabar, "visitors", ZONE);
    Set<String> model = new HashSet<>();
    Random random = new Random(5);
    int size = 20_000;
    for (String page : AwkwardIds.ALL) {
      List<String> some = random.ints(size, 0, 50_000).mapToObj(i -> "user" + i).toList();
      visitors.addAll(page, some, TODAY.minusDays(random.nextInt(30)));
      model.addAll(some);
      size /= 3;
    }
    String scratch = store.namespace() + ":all";
    List<Object> addAll = new ArrayList<>(List.of("PFADD", scratch));
    addAll.addAll(model);
    cinnabar.call(addAll.toArray());

    assertThat(visitors.countUnion(AwkwardIds.ALL, TODAY.minusDays(29), TODAY))
        .isEqualTo(cinnabar.call("PFCOUNT", scratch).asLong())
        .isEqualTo(22_733)
        .isCloseTo(model.size(), withinPercentage(2));
  }

  @OnEveryBackend
  void noTwoIdsCollide(Store store) {
    UniqueCounts visitors = UniqueCounts.of(open(store), "{visitors}", ZONE);
    for (String page : AwkwardIds.ALL) {
      assertThat(visitors.count(page, TODAY)).isZero();
      // UTF-8 would turn half of a surrogate pair into the question mark.
      visitors.addAll(page, List.of("?", "\uD83D"), TODAY);
      assertThat(visitors.count(page, TODAY)).isEqualTo(2);
    }
  }

  @OnEveryBackend
  void badDaysAreRefusedByNameAndWriteNothing(Store store) {
    UniqueCounts visitors =
        UniqueCounts.builder(open(store), "visitors", ZONE).retention(ofDays(2)).build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> visitors.add("/", "ann", TODAY.plusDays(1)))
        .withMessageContaining("2027-01-02");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> visitors.add("/", "ann", TODAY.minusDays(3)))
        .withMessageContaining("2026-12-29 is past its retention");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> visitors.count("/", TODAY, TODAY.minusDays(1)))
        .withMessageContaining("2027-01-01 to 2026-12-31");
    assertThat(store.keys()).isEmpty();
  }
}
