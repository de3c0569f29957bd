package dev.cinnabar.console.view;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import java.time.LocalDate;
import java.util.List;

/** An activity's retention table for the last two weeks. */
public record Retention(long activeToday, List<Row> cohorts) {
  private static final int DAYS = 14;

  /** The users who were first active on a day, and how many of them were on each day since. */
  public record Row(String day, long size, List<Long> active) {}

  public static Retention of(Cinnabar store, String name) {
    Activity activity =
        Activity.find(store, name)
            .orElseThrow(() -> new IllegalArgumentException("There is no activity " + name));
    LocalDate today = activity.today();
    return new Retention(
        activity.count(today),
        activity.retentionTable(today.minusDays(DAYS - 1), today).stream()
            .map(cohort -> new Row(cohort.day().toString(), cohort.size(), cohort.active()))
            .toList());
  }
}
