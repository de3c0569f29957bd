package dev.cinnabar.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** A span of the calendar, which any of its days stands for. Weeks are ISO's, from Monday. */
public enum CalendarPeriod {
  DAY,
  WEEK,
  MONTH;

  /** The first day of the period that holds a day. */
  public LocalDate start(LocalDate day) {
    return switch (this) {
      case DAY -> day;
      case WEEK -> day.with(DayOfWeek.MONDAY);
      case MONTH -> day.withDayOfMonth(1);
    };
  }

  /** The first day of the period after the one that holds a day. */
  public LocalDate next(LocalDate day) {
    return switch (this) {
      case DAY -> day.plusDays(1);
      case WEEK -> start(day).plusWeeks(1);
      case MONTH -> start(day).plusMonths(1);
    };
  }

  /** The period in a key: {@code 2027-01-01}, {@code 2026-W53} or {@code 2027-01}. */
  public String label(LocalDate day) {
    return switch (this) {
      case DAY -> day.toString();
      case WEEK ->
          String.format(
              Locale.ROOT,
              "%04d-W%02d",
              day.get(IsoFields.WEEK_BASED_YEAR),
              day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case MONTH -> YearMonth.from(day).toString();
    };
  }
}
