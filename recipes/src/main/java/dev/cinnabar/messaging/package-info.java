/** Passing work and news between processes: job queues, event logs, topics and deques. */
package dev.cinnabar.messaging;
