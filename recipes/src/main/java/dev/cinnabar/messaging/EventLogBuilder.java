package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import java.time.Duration;

/** The choices for an {@link EventLog}. A bad one is refused at once. */
public final class EventLogBuilder<T> {
  private final Cinnabar cinnabar;
  private final Kit kit;
  private final Parcels<T> parcels;
  private long maxLength;
  private long maxAgeMillis;
  private boolean dropsUnacknowledged;
  private boolean allowEviction;
  private WorkTerms terms = WorkTerms.DEFAULT;

  EventLogBuilder(Cinnabar cinnabar, String name, TypeOf<T> type) {
    this.cinnabar = cinnabar;
    kit = cinnabar.kit("log", name);
    parcels = new Parcels<>(kit.format(type));
  }

  /** Keeps only the newest so many events, and those that a group still needs. */
  public EventLogBuilder<T> maxLength(long events) {
    maxLength = Require.between("maxLength", events, 1, Replay.MAX_VERSION);
    return this;
  }

  /** Keeps only the events that are younger than this, and those that a group still needs. */
  public EventLogBuilder<T> retention(Duration age) {
    maxAgeMillis = Require.lifetime("retention", age).toMillis();
    return this;
  }

  /** Lets the two limits drop events that a group has not acknowledged. The group loses them. */
  public EventLogBuilder<T> dropUnacknowledged() {
    dropsUnacknowledged = true;
    return this;
  }

  /**
   * How soon a dead worker's events go to another, 30 seconds by default. A live worker renews its
   * leases for as long as its handlers run.
   */
  public EventLogBuilder<T> lease(Duration lease) {
    terms = terms.withLease(lease);
    return this;
  }

  /** After so many failures or lapsed leases an event is a dead letter, 10 by default. */
  public EventLogBuilder<T> attempts(int attempts) {
    terms = terms.withAttempts(attempts);
    return this;
  }

  /** The waits before retries. By default they double from 1 second up to 1 hour. */
  public EventLogBuilder<T> backoff(Backoff backoff) {
    terms = terms.withBackoff(backoff);
    return this;
  }

  /** Accepts a store whose {@code maxmemory-policy} may evict the log. */
  public EventLogBuilder<T> allowEviction() {
    allowEviction = true;
    return this;
  }

  public EventLog<T> build() {
    var retention = new LogRetention(maxLength, maxAgeMillis, dropsUnacknowledged);
    return new EventLog<>(
        new LogSettings<>(
            cinnabar,
            kit,
            parcels,
            EvictionCheck.ofLastingKeys(kit, allowEviction),
            retention,
            terms),
        kit.home().common("events"),
        kit.meters().counter("appends"));
  }
}
