package dev.cinnabar.messaging;

import java.time.Instant;

/**
 * An event of an {@link EventLog}.
 *
 * @param version its number in the log, counted from 1. A failover that loses events gives their
 *     numbers out again, so a handler tells a repeat by the version and the time together
 * @param time when it was appended, by the store's clock
 */
public record Event<T>(long version, Instant time, T payload) {}
