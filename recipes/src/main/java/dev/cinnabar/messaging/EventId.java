package dev.cinnabar.messaging;

import java.time.Instant;

/** A stream's id, {@code VERSION-MILLIS}, with or without the zeros that pad it in a group. */
record EventId(long version, Instant time) {
  static EventId parse(String id) {
    int dash = id.indexOf('-');
    return new EventId(
        Long.parseLong(id, 0, dash, 10),
        Instant.ofEpochMilli(Long.parseLong(id, dash + 1, id.length(), 10)));
  }

  <T> Event<T> with(T payload) {
    return new Event<>(version, time, payload);
  }
}
