package dev.cinnabar.analytics;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.TimeZone;

/** Check-ins, activity and unique counts all cut their days at the zone's midnight. */
class LocalDaysTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  @OnEveryBackend
  void eachLocalDayIsOneBucketWhateverTheJvmsZoneAndLocale(Store store) {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
      Locale.setDefault(Locale.forLanguageTag("th-TH-u-ca-buddhist-nu-thai"));
      visitEachHour(store, LocalDate.of(2026, 3, 8), 23);
      visitEachHour(store, LocalDate.of(2026, 11, 1), 25);
      visitEachHour(store, LocalDate.of(2026, 12, 31), 24);
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
    assertThat(store.keys().keySet())
        .anyMatch(key -> key.endsWith("}.2026-03-08"))
        .anyMatch(key -> key.endsWith("}:home:2027-01-01"));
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
