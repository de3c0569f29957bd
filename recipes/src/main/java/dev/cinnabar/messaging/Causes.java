package dev.cinnabar.messaging;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.stream.Stream;

/** Puts a handler's failure into words, for a log and for a dead letter. */
final class Causes {
  private static final int MOST = 5;

  private Causes() {}

  /** One line of bounded length, as a message may quote a payload. */
  static String describe(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST)
        .map(cause -> "%.500s".formatted(cause).replaceAll("\\p{Cntrl}+", " "))
        .collect(joining("; caused by "));
  }
}
