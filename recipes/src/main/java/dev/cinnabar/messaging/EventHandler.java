package dev.cinnabar.messaging;

/** Handles the events of a {@link ConsumerGroup}. It may get an event more than once. */
@FunctionalInterface
public interface EventHandler<T> {
  /** Returning acknowledges the event. Throwing asks for a retry. */
  void handle(Event<T> event) throws Exception;
}
