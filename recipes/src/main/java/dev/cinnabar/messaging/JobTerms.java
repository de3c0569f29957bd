package dev.cinnabar.messaging;

import java.time.Duration;

/** The choices of a {@link JobQueue.Builder} that its workers follow. */
record JobTerms(Duration lease, int attempts, Backoff backoff) {}
