package dev.cinnabar.messaging;

/**
 * How far a {@link ConsumerGroup} is behind its log.
 *
 * @param unread events that no worker of the group has had yet
 * @param pending events that are with a worker, or wait for a retry
 */
public record GroupStatus(String name, long unread, long pending, long dead) {
  /** The events that are still to be handled. Dead letters do not count. */
  public long lag() {
    return unread + pending;
  }
}
