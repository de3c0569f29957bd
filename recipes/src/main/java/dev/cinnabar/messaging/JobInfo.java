package dev.cinnabar.messaging;

import java.time.Instant;
import java.util.Optional;

/**
 * A stored job, as an operator sees it.
 *
 * @param attempts how many have failed or lapsed
 * @param time when it falls or fell due, when its lease ends if it is running, or when it died.
 *     Empty for a job that a worker gave up, which leads its priority
 * @param payload the stored bytes, read as UTF-8
 * @param cause why its latest attempt failed
 */
public record JobInfo(
    String id,
    JobState state,
    int priority,
    int attempts,
    Optional<Instant> time,
    String payload,
    Optional<String> cause) {}
