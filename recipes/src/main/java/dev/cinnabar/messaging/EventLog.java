package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * Events in the order of their appending, to be replayed or handled by groups of workers.
 *
 * <pre>{@code
 * var orders = EventLog.of(cinnabar, "orders", OrderEvent.class);
 * long version = orders.append(event);
 * Worker worker = orders.group("billing").work(4, event -> bill(event.payload()));
 * }</pre>
 *
 * <p>Events have the versions 1, 2, 3 and so on, and a broken connection never appends one twice.
 * Each {@link ConsumerGroup} gets every event at least once. By default no event is ever dropped.
 */
public final class EventLog<T> {
  private static final Step APPEND = Step.writeScript(EventLog.class, "log/append.lua");
  private static final Step TRIM = Step.writeScript(EventLog.class, "log/trim.lua");
  private static final Step VERSION = Step.readScript(EventLog.class, "log/version.lua");
  private static final Step XLEN = Step.readCommand("XLEN");
  private static final Step UNLINK = Step.writeCommand("UNLINK");

  private final LogSettings<T> settings;
  private final Kit kit;
  private final Key stream;
  private final Counter appends;

  EventLog(LogSettings<T> settings, Key stream, Counter appends) {
    this.settings = settings;
    this.stream = stream;
    this.appends = appends;
    kit = settings.kit();
  }

  public static <T> EventLog<T> of(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, type).build();
  }

  public static <T> EventLogBuilder<T> builder(Cinnabar cinnabar, String name, Class<T> type) {
    return builder(cinnabar, name, TypeOf.of(type));
  }

  public static <T> EventLogBuilder<T> builder(Cinnabar cinnabar, String name, TypeOf<T> type) {
    return new EventLogBuilder<>(cinnabar, name, type);
  }

  /**
   * The separate log of one subject, such as an account, with the same options and with its own
   * versions and groups. It costs nothing to ask for, and subjects spread over a Cluster.
   */
  public EventLog<T> subject(String id) {
    return new EventLog<>(settings, kit.keys().subject(id), appends);
  }

  /** Appends an event of at most 1 MiB, and returns its version. */
  public long append(T payload) {
    return append("", List.of(settings.parcels().encode(payload))).asLong();
  }

  /**
   * Appends any number of events in order, and returns the log's version after them. Others' events
   * may come between. If the store fails, some of the first may have been appended.
   */
  public long appendAll(Collection<? extends T> payloads) {
    long version = payloads.isEmpty() ? version() : 0;
    for (List<byte[]> step : settings.parcels().encodeInSteps(payloads)) {
      version = append("", step).asLong();
    }
    return version;
  }

  /** Appends only if the log is at the expected version, which is 0 for a new one. */
  public OptionalLong tryAppend(long expectedVersion, T payload) {
    return tryAppendAll(expectedVersion, List.of(payload));
  }

  /** Like {@link #tryAppend}, for all or none of up to 128 events of 1 MiB together. */
  public OptionalLong tryAppendAll(long expectedVersion, Collection<? extends T> payloads) {
    Require.between("expectedVersion", expectedVersion, 0, Long.MAX_VALUE);
    List<List<byte[]>> steps = settings.parcels().encodeInSteps(payloads);
    if (steps.size() != 1) {
      throw Require.refusal(
          "The number of events", payloads.size(), "must be 1 to 128, of at most 1 MiB together");
    }
    Reply version = append(expectedVersion, steps.get(0));
    return version.isNull() ? OptionalLong.empty() : OptionalLong.of(version.asLong());
  }

  private Reply append(Object expectedVersion, List<byte[]> payloads) {
    settings.eviction().require();
    List<Object> args = settings.retention().args();
    args.add(expectedVersion);
    args.addAll(payloads);
    Reply version = kit.run(APPEND.on(stream).withAll(args));
    appends.increment(version.isNull() ? 0 : payloads.size());
    return version;
  }

  /** The version of the newest event, even if that has been dropped, or 0. */
  public long version() {
    return kit.run(VERSION.on(stream)).asLong();
  }

  /** How many events are kept. */
  public long count() {
    return kit.run(XLEN.on(stream)).asLong();
  }

  /** The events that are kept, oldest first. */
  public Page<Event<T>> events(Cursor cursor) {
    return eventsAfter(0, cursor);
  }

  /**
   * The events after a version, oldest first. A page ends before one that cannot be decoded.
   *
   * @throws CodecException if the page starts with such an event. It names the version
   */
  public Page<Event<T>> eventsAfter(long version, Cursor cursor) {
    return new Replay<>(kit, stream, settings.parcels()).after(version, cursor);
  }

  /** A group, which starts at the oldest event that is kept if this call creates it. */
  public ConsumerGroup<T> group(String name) {
    return new ConsumerGroup<>(settings, stepsOf(name), GroupSteps.FROM_THE_BEGINNING);
  }

  /** A group, which starts after the newest event if this call creates it. */
  public ConsumerGroup<T> groupFromNow(String name) {
    return new ConsumerGroup<>(settings, stepsOf(name), GroupSteps.FROM_NOW);
  }

  /** The groups that any client has created, by name. */
  public List<GroupStatus> groups() {
    return GroupSteps.statuses(kit, stream, name -> true);
  }

  /**
   * Removes a group and its dead letters, and tells whether there was one. Stop its workers first:
   * one that finds its group gone creates it again.
   */
  public boolean removeGroup(String name) {
    return kit.run(stepsOf(name).remove()).asBoolean();
  }

  /** Drops what the retention lets go, as appending also does, and returns how many events. */
  public long trim() {
    Call step = TRIM.on(stream).withAll(settings.retention().args());
    return LongStream.generate(() -> kit.run(step).asLong()).takeWhile(count -> count > 0).sum();
  }

  /** Removes the events and groups, but not the logs of subjects. Versions start again from 1. */
  public void clear() {
    groups().forEach(group -> removeGroup(group.name()));
    kit.run(UNLINK.on(stream));
  }

  private GroupSteps stepsOf(String group) {
    return new GroupSteps(stream, requireNonNull(group, "name"));
  }
}
