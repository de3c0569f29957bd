package dev.cinnabar.analytics;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class CheckInsTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");
  private static final LocalDate START = LocalDate.of(2026, 1, 31);

  private final ManualClock clock = new ManualClock(START.atTime(12, 0).atZone(ZONE).toInstant());

  private Cinnabar open(Store store) {
    return store.open(builder -> builder.clock(clock));
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = open(store);
    ZoneId zone = ZONE;
    LocalDate yesterday = START.minusDays(1);

    var daily = CheckIns.of(cinnabar, "daily", zone);
    boolean first = daily.checkIn("ann"); // false if she has already, today
    boolean late = daily.makeUp("ann", yesterday);
    int streak = daily.streak("ann"); // 2
    List<LocalDate> january = daily.calendar("ann", YearMonth.of(2026, 1));

    assertThat(List.of(first, late)).containsOnly(true);
    assertThat(streak).isEqualTo(2);
    assertThat(january).containsExactly(yesterday, START);
    assertThat(daily.checkIn("ann")).isFalse();
    assertThat(daily.makeUp("ann", START)).isFalse();
    assertThat(store.keysWithoutTtl()).singleElement().asString().endsWith(".settings");
    assertThat(daily.remove("ann")).isTrue();
    assertThat(store.keys().keySet()).singleElement().asString().endsWith(".settings");
  }

  @OnEveryBackend
  void dayOneIsTheTopBitOfTheFirstByte(Store store) {
    Cinnabar cinnabar = open(store);
    CheckIns daily = CheckIns.of(cinnabar, "daily", ZONE);
    daily.makeUp("ann", START.withDayOfMonth(1));
    daily.checkIn("ann");

    assertThat(cinnabar.call("HGET", keyOf(store, "ann"), "2026-01").asBytes())
        .containsExactly(0x80, 0, 0, 0x02);
  }

  @OnEveryBackend
  void streakCrossesMonthsAndLastsUntilAWholeDayIsMissed(Store store) {
    CheckIns daily = CheckIns.of(open(store), "daily", ZONE);
    daily.checkIn("ann");
    clock.advance(ofDays(1));
    assertThat(daily.streak("ann")).isOne();
    daily.checkIn("ann");
    assertThat(daily.streak("ann")).isEqualTo(2);
    clock.advance(ofDays(2));
    assertThat(daily.streak("ann")).isZero();
    assertThat(daily.longestStreak("ann")).isEqualTo(2);
  }

  @OnEveryBackend
  void agreesWithASetOfDays(Store store) {
    CheckIns daily = CheckIns.of(open(store), "daily", ZONE);
    NavigableSet<LocalDate> model = new TreeSet<>();
    Random random = new Random(7);
    for (int i = 0; i < 120; i++) {
      clock.advance(ofHours(random.nextInt(24)));
      LocalDate today = today();
      assertThat(daily.today()).isEqualTo(today);
      LocalDate day = today.minusDays(random.nextInt(50));
      if (random.nextBoolean()) {
        assertThat(daily.checkIn("ann")).isEqualTo(model.add(today));
      } else {
        assertThat(daily.isCheckedIn("ann", day)).isEqualTo(model.contains(day));
        assertThat(daily.makeUp("ann", day)).isEqualTo(model.add(day));
      }
      assertThat(daily.streak("ann"))
          .isEqualTo(runEndingOn(model.contains(today) ? today : today.minusDays(1), model));
    }
    assertThat(daily.longestStreak("ann"))
        .isEqualTo(model.stream().mapToInt(day -> runEndingOn(day, model)).max().orElseThrow());
    for (int i = -3; i < 4; i++) {
      YearMonth month = YearMonth.from(START).plusMonths(i);
      Set<LocalDate> days = model.subSet(month.atDay(1), true, month.atEndOfMonth(), true);
      assertThat(daily.calendar("ann", month)).containsExactlyElementsOf(days);
      assertThat(daily.count("ann", month)).isEqualTo(days.size());
      assertThat(daily.firstDay("ann", month)).isEqualTo(days.stream().findFirst());
    }
  }

  private LocalDate today() {
    return LocalDate.ofInstant(Instant.ofEpochMilli(clock.millis()), ZONE);
  }

  private static int runEndingOn(LocalDate last, Set<LocalDate> days) {
    return days.contains(last) ? 1 + runEndingOn(last.minusDays(1), days) : 0;
  }

  @OnEveryBackend
  void oneOfManyAtOnceIsFirstForEachId(Store store) {
    CheckIns daily = CheckIns.of(open(store), "{daily}", ZONE);
    List<List<String>> firsts =
        Crowd.run(8, thread -> AwkwardIds.ALL.stream().filter(daily::checkIn).toList());
    assertThat(firsts.stream().flatMap(List::stream))
        .containsExactlyInAnyOrderElementsOf(AwkwardIds.ALL);
  }

  @Test
  void streakOutlastsTheRetentionWhichCountsFromTheLatestMonth() {
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      CheckIns daily = CheckIns.builder(cinnabar, "daily", ZONE).retention(ofDays(40)).build();
      for (int day = 0; day < 800; day++) {
        clock.advance(ofDays(1));
        daily.checkIn("ann");
      }
      assertThat(today()).isEqualTo("2028-04-10");
      assertThat(daily.streak("ann")).isEqualTo(800);

      daily.checkIn("bob");
      daily.makeUp("bob", LocalDate.of(2028, 3, 1));
      clock.advance(ofDays(20 + 40));
      assertThat(daily.longestStreak("bob")).isOne();
      clock.advance(ofDays(1));
      assertThat(daily.longestStreak("bob")).isZero();
    }
  }

  @OnEveryBackend
  void badInputIsRefusedByNameAndWritesNothing(Store store) {
    CalendarBuilder<CheckIns> builder = CheckIns.builder(open(store), "daily", ZONE);
    CheckIns daily = builder.build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> daily.makeUp("ann", START.plusDays(1)))
        .withMessageContaining("2026-02-01");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> daily.makeUp("ann", START.minusYears(6)))
        .withMessageContaining("2020-01-31 is past its retention");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.retention(Duration.ZERO))
        .withMessageContaining("retention is PT0S");
    assertThat(store.keys()).isEmpty();
  }

  private static String keyOf(Store store, String id) {
    return store.keys().keySet().stream()
        .filter(key -> key.endsWith(":" + id))
        .findAny()
        .orElseThrow();
  }
}
