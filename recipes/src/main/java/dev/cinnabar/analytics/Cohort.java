package dev.cinnabar.analytics;

import java.time.LocalDate;
import java.util.List;

/**
 * A row of a retention table: the users who were first active on one day.
 *
 * @param active how many of them were active 0, 1, 2 and more days later, to the table's last day
 */
public record Cohort(LocalDate day, long size, List<Long> active) {
  public Cohort {
    active = List.copyOf(active);
  }

  /** The part of the cohort that was active so many days later, from 0 to 1. 0 if it is empty. */
  public double share(int daysLater) {
    return (double) active.get(daysLater) / Math.max(1, size);
  }
}
