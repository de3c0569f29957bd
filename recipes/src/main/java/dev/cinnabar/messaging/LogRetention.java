package dev.cinnabar.messaging;

import java.util.ArrayList;
import java.util.List;

/** What an {@link EventLog} may drop. A limit of 0 is none. */
record LogRetention(long maxLength, long maxAgeMillis, boolean dropsUnacknowledged) {
  /** The arguments of {@code retention.lua}, in a list that may be added to. */
  List<Object> args() {
    return new ArrayList<>(
        List.of(orBlank(maxLength), orBlank(maxAgeMillis), dropsUnacknowledged ? "drop" : ""));
  }

  private static Object orBlank(long limit) {
    return limit == 0 ? "" : limit;
  }
}
