package dev.cinnabar.messaging;

import java.time.Instant;

/**
 * A stored cron schedule.
 *
 * @param zone the id of its {@link java.time.ZoneId}
 * @param next in the past while no worker has fired it
 */
public record JobSchedule(String id, String cron, String zone, Instant next) {}
