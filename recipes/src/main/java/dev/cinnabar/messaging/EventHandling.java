package dev.cinnabar.messaging;

import dev.cinnabar.messaging.GroupSteps.Attempt;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import io.micrometer.core.instrument.Counter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a group's handler on the worker's threads, and decides what becomes of each event. */
final class EventHandling<T> {
  private static final Logger LOG = LoggerFactory.getLogger(EventHandling.class);

  /**
   * How an attempt ended.
   *
   * @param giveBack null if the event was handled
   */
  record Outcome(Attempt attempt, @Nullable Call giveBack) {}

  private final LogSettings<T> settings;
  private final GroupSteps steps;
  private final Shift shift;
  private final EventHandler<T> handler;
  private final Counter handled;
  private final Counter retries;
  private final Counter deaths;

  EventHandling(LogSettings<T> settings, GroupSteps steps, Shift shift, EventHandler<T> handler) {
    this.settings = settings;
    this.steps = steps;
    this.shift = shift;
    this.handler = handler;
    handled = settings.kit().meters().counter("handled");
    retries = settings.kit().meters().counter("retries");
    deaths = settings.kit().meters().counter("dead");
  }

  Outcome run(Attempt attempt, Reply payload) {
    return shift.isStopping() ? unused(attempt) : new Outcome(attempt, handle(attempt, payload));
  }

  Outcome unused(Attempt attempt) {
    return new Outcome(attempt, steps.release(attempt));
  }

  void buriedByTheStore(long count) {
    if (count > 0) {
      deaths.increment((double) count);
      LOG.warn("{} lapsed events of {} are dead letters of '{}'", count, steps.stream, steps.name);
    }
  }

  private @Nullable Call handle(Attempt attempt, Reply payload) {
    Event<T> event;
    try {
      event = EventId.parse(attempt.member()).with(settings.parcels().decode(payload));
    } catch (RuntimeException | Error e) {
      return bury(attempt, e);
    }
    try {
      handler.handle(event);
      handled.increment();
      return null;
    } catch (Throwable e) {
      return failed(attempt, e);
    }
  }

  private Call failed(Attempt attempt, Throwable cause) {
    if (shift.wasInterrupted()) {
      return steps.release(attempt);
    }
    if (attempt.number() >= settings.terms().attempts()) {
      return bury(attempt, cause);
    }
    retries.increment();
    LOG.info("{} failed and will be retried: {}", describe(attempt), Causes.describe(cause));
    return steps.retry(attempt, settings.terms().backoff().after(attempt.number()));
  }

  private Call bury(Attempt attempt, Throwable cause) {
    deaths.increment();
    LOG.warn("{} is a dead letter", describe(attempt), cause);
    return steps.bury(attempt, Causes.describe(cause));
  }

  private String describe(Attempt attempt) {
    return "Event %d of %s in group '%s'"
        .formatted(
            EventId.parse(attempt.member()).version(), steps.stream, Escapes.escape(steps.name));
  }
}
