package dev.cinnabar.analytics;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DailyCountersTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  private static ManualClock atStartOf(LocalDate day, ZoneId zone) {
    return new ManualClock(day.atStartOfDay(zone).toInstant());
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    ZoneId zone = NEW_YORK;
    LocalDate today = LocalDate.of(2027, 1, 1);
    Cinnabar cinnabar = store.open(builder -> builder.clock(atStartOf(today, zone)));

    DailyCounters signUps = Counters.of(cinnabar, "sign-ups").daily(zone, Duration.ofDays(90));
    signUps.today().add("web", 1);
    long yesterday = signUps.on(today.minusDays(1)).get("web");
    Map<LocalDate, Long> week = signUps.history("web", today.minusDays(6), today);

    assertThat(yesterday).isZero();
    assertThat(week.values()).containsExactly(0L, 0L, 0L, 0L, 0L, 0L, 1L);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void eachLocalDayIsOneBucketWhateverTheJvmsZoneAndLocale(Store store) {
    FarAwayJvm.run(
        () -> {
          countEachHour(store, LocalDate.of(2026, 3, 8), 23);
          countEachHour(store, LocalDate.of(2026, 11, 1), 25);
          countEachHour(store, LocalDate.of(2026, 12, 31), 24);
        });
    assertThat(store.keys().keySet()).anyMatch(key -> key.endsWith("}:a:2026-03-08"));
  }

  private static void countEachHour(Store store, LocalDate day, long hours) {
    ManualClock clock = atStartOf(day, NEW_YORK);
    DailyCounters daily =
        Counters.of(store.open(builder -> builder.clock(clock)), "c").daily(NEW_YORK, ofDays(7));
    Counters today = daily.today();
    for (int hour = 0; hour < 30; hour++) {
      today.add("a", 1);
      clock.advance(ofHours(1));
    }
    assertThat(daily.history("a", day, day.plusDays(1)))
        .containsExactly(entry(day, hours), entry(day.plusDays(1), 30 - hours));
  }

  @ParameterizedTest
  @CsvSource({
    "America/New_York, 2026-03-08, 23",
    "America/New_York, 2026-11-01, 25",
    "America/Havana, 2026-03-08, 23",
    "America/Santiago, 2026-04-04, 25"
  })
  void dayEndsAtLocalMidnightAndIsKeptForTheRetention(ZoneId zone, LocalDate day, int hours) {
    ManualClock clock = atStartOf(day, zone);
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      DailyCounters daily = Counters.of(cinnabar, "c").daily(zone, ofHours(2));
      daily.today().add("a", 1);
      clock.advance(ofHours(hours).minusMillis(1));
      assertThat(daily.today().get("a")).isOne();
      clock.advance(ofMillis(1));
      assertThat(daily.today().get("a")).isZero();

      clock.advance(ofHours(2).minusMillis(1));
      assertThat(daily.on(day).get("a")).isOne();
      clock.advance(ofMillis(2));
      assertThat(daily.on(day).get("a")).isZero();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> daily.on(day).add("a", 1))
          .withMessageContaining(day + " is past its retention");
    }
  }

  @OnEveryBackend
  void eachDayHasItsOwnFieldsAndBounds(Store store) {
    ManualClock clock = new ManualClock(Instant.parse("2026-05-01T12:00:00Z"));
    Counters total = Counters.builder(store.open(b -> b.clock(clock)), "c").ceiling(2).build();
    Counters texts = total.daily(NEW_YORK, ofDays(1)).today().field("texts");

    assertThat(texts.tryAdd("ann", 2)).hasValue(2);
    assertThat(texts.tryAdd("ann", 1)).isEmpty();
    clock.advance(ofDays(1));
    assertThat(texts.tryAdd("ann", 1)).hasValue(1);
    assertThat(total.fields("ann")).isEmpty();
    assertThat(total.fields("ann:2026-05-01")).isEmpty();
  }

  @Test
  void badDaysAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      DailyCounters daily = Counters.of(cinnabar, "c").daily(NEW_YORK, ofDays(1));
      LocalDate day = LocalDate.of(2026, 5, 1);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> daily.on(LocalDate.MAX))
          .withMessageContaining(LocalDate.MAX.toString());
      assertThatIllegalArgumentException()
          .isThrownBy(() -> daily.history("a", day, day.minusDays(1)))
          .withMessageContaining("2026-05-01 to 2026-04-30");
    }
  }
}
