package dev.cinnabar.analytics;

import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * All counters of one subject, as write-behind hands them over.
 *
 * @param day present for {@link DailyCounters}
 * @param fields sorted by name, and empty if the subject was removed
 */
public record Counts(Optional<LocalDate> day, Map<String, Long> fields) {
  static final String DEFAULT_FIELD = "count";

  /** The count of the default field. */
  public long count() {
    return count(DEFAULT_FIELD);
  }

  public long count(String field) {
    return fields.getOrDefault(field, 0L);
  }
}
