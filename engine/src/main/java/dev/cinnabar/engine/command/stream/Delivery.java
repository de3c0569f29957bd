package dev.cinnabar.engine.command.stream;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.EntryCursor;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;

/**
 * One command's dealings with one consumer. Their outcome depends on the clock, so each change goes
 * into the journal as a command that states it outright.
 */
final class Delivery {
  final StreamValue stream;
  final ConsumerGroup group;
  final StreamConsumer consumer;

  private final Call call;
  private final byte[] key;

  /** Opens a group that is known to exist, and marks the consumer as seen, making it if need be. */
  Delivery(Call call, byte[] key, byte[] groupName, byte[] consumerName) {
    this.call = call;
    this.key = key;
    stream = requireNonNull(call.db().edit(key, StreamValue.TYPE));
    group = requireNonNull(stream.editGroup(groupName));
    StreamConsumer known = group.editConsumer(consumerName);
    consumer = known != null ? known : group.addConsumer(consumerName, call.now());
    consumer.setSeenTime(call.now());
    if (known == null) {
      StreamEvents.changedBesideEntries(call, key, StreamEvents.CREATE_CONSUMER);
      call.logAs("XGROUP", "CREATECONSUMER", key, groupName, consumerName);
    }
  }

  /** One more than a count, unless it cannot grow. */
  static long increment(long count) {
    return count == Long.MAX_VALUE ? count : count + 1;
  }

  /** Hands over entries that follow the group's last id. */
  void deliver(EntryCursor entries, boolean noAck) {
    if (entries.count() == 0) {
      return;
    }
    Progress progress = new Progress(stream);
    while (entries.next()) {
      StreamId id = entries.id();
      group.moveTo(id, progress.entriesReadAfter(group, id));
      if (!noAck) {
        consumer.setActiveTime(call.now());
        assign(id, call.now(), 1);
      }
    }
    recordPosition();
  }

  /**
   * Counts another delivery of an entry that is pending for the consumer, if it still exists. As in
   * Redis, that is no change that calls for a snapshot.
   */
  void redeliver(StreamId id) {
    PendingEntry entry = group.pending().get(id);
    if (entry != null && stream.contains(id)) {
      assign(id, call.now(), increment(entry.deliveryCount()));
    }
  }

  /** Makes an entry that exists pending for the consumer. */
  void claim(StreamId id, long time, long count) {
    consumer.setActiveTime(call.now());
    assign(id, time, count);
    call.db().changedQuietly(key);
  }

  private void assign(StreamId id, long time, long count) {
    group.assign(id, consumer, time, count);
    if (call.isLogging()) {
      call.logAs(
          "XCLAIM",
          key,
          group.name(),
          consumer.name(),
          "0",
          EntryWriter.format(id),
          "TIME",
          time,
          "RETRYCOUNT",
          count,
          "FORCE",
          "JUSTID");
    }
  }

  /** Stops waiting for an entry that the stream no longer has. */
  void forget(StreamId id) {
    if (group.acknowledge(id)) {
      call.db().changedQuietly(key);
      call.logAs("XACK", key, group.name(), EntryWriter.format(id));
    }
  }

  /** Moves the group's last id, but never back. */
  void advanceTo(StreamId id) {
    if (group.lastId().isBefore(id)) {
      group.moveTo(id, group.entriesRead());
      recordPosition();
    }
  }

  private void recordPosition() {
    call.db().changedQuietly(key);
    if (call.isLogging()) {
      byte[] id = EntryWriter.format(group.lastId());
      call.logAs("XGROUP", "SETID", key, group.name(), id, "ENTRIESREAD", group.entriesRead());
    }
  }
}
