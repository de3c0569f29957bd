package dev.cinnabar.messaging;

import java.time.Instant;
import java.util.Optional;

/**
 * An event that a group has given up on.
 *
 * @param payload empty if it cannot be decoded, or if the retention dropped it
 */
public record DeadEvent<T>(
    long version, Instant time, Optional<T> payload, int attempts, String cause) {}
