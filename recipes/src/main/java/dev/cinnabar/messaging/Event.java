package dev.cinnabar.messaging;

import java.time.Instant;

/**
 * An event of an {@link EventLog}.
 *
 * @param version its number in the log, counted from 1. It is the same in every delivery, so a
 *     handler can tell a repeat by it
 * @param time when it was appended, by the store's clock
 */
public record Event<T>(long version, Instant time, T payload) {}
