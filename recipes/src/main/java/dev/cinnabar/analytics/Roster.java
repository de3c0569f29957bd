package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;
import dev.cinnabar.time.CalendarPeriod;
import java.time.LocalDate;

/**
 * The keys of one shard of an {@link Activity}. Its ids are numbered from 0 as they first appear,
 * so that a day's bitmap is dense whatever they look like.
 */
record Roster(Shard shard) {
  /** Keeps the strings small enough for the server to grow or count one within a step. */
  static final int CAPACITY = 1 << 23;

  static final int BYTES_PER_FIRST_DAY = 2;

  private static final LocalDate LAST_DAY = LocalDate.ofEpochDay(0xFFFF);

  /** A day as {@link #firstDays} holds it. */
  static long numberOf(LocalDate day) {
    if (day.isBefore(LocalDate.EPOCH) || day.isAfter(LAST_DAY)) {
      throw Require.refusal("The day", day, "must be from " + LocalDate.EPOCH + " to " + LAST_DAY);
    }
    return day.toEpochDay();
  }

  /** A hash from each id to its number. */
  Key dictionary() {
    return shard.common("ids");
  }

  /** The earliest day of each number, as unsigned 16 bits. */
  Key firstDays() {
    return shard.common("first-days");
  }

  Key bitmap(LocalDate day) {
    return shard.common(CalendarPeriod.DAY.label(day));
  }
}
