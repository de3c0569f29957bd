package dev.cinnabar.messaging;

/** Where a job is. One that is done is forgotten, and so has no state. */
public enum JobState {
  /** Due, and waiting for a worker. */
  READY,
  /** Waiting for its time, or for its next attempt. */
  DELAYED,
  /** Leased to a worker. */
  RUNNING,
  /** A dead letter, kept with its cause until it is retried or removed. */
  DEAD
}
