package dev.cinnabar.messaging;

/** Does a job. It may be given the same one more than once, so doing it again must be harmless. */
@FunctionalInterface
public interface JobHandler<T> {
  /** Returning finishes the job. Throwing anything fails this attempt. */
  void handle(Job<T> job) throws Exception;
}
