package dev.cinnabar.analytics;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/** Check-ins, activity and unique counts all cut their days at the zone's midnight. */
class LocalDaysTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  @OnEveryBackend
  void eachLocalDayIsOneBucketWhateverTheJvmsZoneAndLocale(Store store) {
    FarAwayJvm.run(
        () -> {
          visitEachHour(store, LocalDate.of(2026, 3, 8), 23);
          visitEachHour(store, LocalDate.of(2026, 11, 1), 25);
          visitEachHour(store, LocalDate.of(2026, 12, 31), 24);
        });
    assertThat(store.keys().keySet())
        .anyMatch(key -> key.endsWith("}.2026-03-08"))
        .anyMatch(key -> key.endsWith("}:home:2027-01-01"));
  }

  @OnEveryBackend
  void writerInAnotherZoneIsRefusedAndWritesNothing(Store store) {
    Cinnabar first = store.open();
    CheckIns.of(first, "daily", NEW_YORK).checkIn("ann");
    UniqueCounts.of(first, "visitors", NEW_YORK).add("home", "ann");
    Set<String> keys = store.keys().keySet();

    Cinnabar second = store.open();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CheckIns.of(second, "daily", ZoneOffset.UTC).checkIn("bob"))
        .withMessageContaining("The zone is Z, but daily keeps its days in America/New_York");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> UniqueCounts.of(second, "visitors", ZoneOffset.UTC).add("shop", "bob"))
        .withMessageContaining("The zone is Z, but visitors keeps its days in America/New_York");
    assertThat(store.keys().keySet()).isEqualTo(keys);
    assertThat(CheckIns.of(second, "daily", ZoneId.of("US/Eastern")).checkIn("bob")).isTrue();
  }

  private static void visitEachHour(Store store, LocalDate day, int hours) {
    ManualClock clock = new ManualClock(day.atStartOfDay(NEW_YORK).toInstant());
    Cinnabar cinnabar = store.open(builder -> builder.clock(clock));
    CheckIns daily = CheckIns.of(cinnabar, "daily", NEW_YORK);
    Activity active = Activity.of(cinnabar, "app", NEW_YORK);
    UniqueCounts visitors = UniqueCounts.of(cinnabar, "visitors", NEW_YORK);
    for (int hour = 0; hour <= hours; hour++) {
      assertThat(daily.checkIn("ann")).isEqualTo(hour == 0 || hour == hours);
      active.mark("guest" + hour);
      visitors.add("home", "guest" + hour);
      clock.advance(ofHours(1));
    }
    assertThat(daily.streak("ann")).isEqualTo(2);
    assertThat(active.count(day)).isEqualTo(hours);
    assertThat(active.count(day.plusDays(1))).isOne();
    assertThat(visitors.count("home", day)).isEqualTo(hours);
    assertThat(visitors.count("home", day.plusDays(1))).isOne();
  }
}
