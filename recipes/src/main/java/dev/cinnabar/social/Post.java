package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * An entry of a feed. Its content stays in your database or cache.
 *
 * @param id tells it from the author's other posts
 * @param time kept to the microsecond
 */
public record Post(String author, String id, Instant time) {
  public Post {
    requireNonNull(author, "author");
    requireNonNull(id, "id");
    time = requireNonNull(time, "time").truncatedTo(ChronoUnit.MICROS);
  }
}
