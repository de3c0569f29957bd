package dev.cinnabar.engine.command.stream;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.Longs;
import java.util.ArrayList;
import java.util.List;

/** Commands that list and acknowledge a group's pending entries. */
final class PendingCommands {
  private static final int MAX_PENDING_ARGUMENTS = 9;

  private PendingCommands() {}

  /** The stream that the first argument names, which must have the group that the second names. */
  static StreamValue readStreamWithGroup(Call call) {
    StreamValue stream = call.db().read(call.arg(1), StreamValue.TYPE);
    if (stream == null || stream.group(call.arg(2)) == null) {
      throw StreamErrors.noKeyOrGroup(call.arg(1), call.arg(2));
    }
    return stream;
  }

  /** The group of a stream from {@link #readStreamWithGroup}. */
  static ConsumerGroup groupOf(Call call, StreamValue stream) {
    return requireNonNull(stream.group(call.arg(2)));
  }

  static void acknowledge(Call call) {
    byte[] key = call.next();
    byte[] name = call.next();
    StreamValue stream = call.db().edit(key, StreamValue.TYPE);
    ConsumerGroup group = stream == null ? null : stream.editGroup(name);
    long acknowledged = 0;
    if (group != null) {
      for (StreamId id : Ids.parseAll(call.rest())) {
        acknowledged += group.acknowledge(id) ? 1 : 0;
      }
    }
    if (acknowledged > 0) {
      call.db().changedQuietly(key);
    }
    call.reply().integer(acknowledged);
  }

  static void pending(Call call) {
    call.seek(3);
    if (call.hasNext()) {
      list(call);
    } else {
      summarize(groupOf(call, readStreamWithGroup(call)), call.reply());
    }
  }

  private static void summarize(ConsumerGroup group, Reply reply) {
    PendingEntry first = group.pending().first();
    PendingEntry last = group.pending().last();
    reply.array(4);
    reply.integer(group.pending().size());
    if (first == null || last == null) {
      reply.nil();
      reply.nil();
      reply.nilArray();
      return;
    }
    reply.bulk(EntryWriter.format(first.id()));
    reply.bulk(EntryWriter.format(last.id()));
    List<StreamConsumer> busy = new ArrayList<>();
    for (StreamConsumer consumer : group.consumers()) {
      if (consumer.pending().size() > 0) {
        busy.add(consumer);
      }
    }
    reply.array(busy.size());
    for (StreamConsumer consumer : busy) {
      reply.bulks(List.of(consumer.name(), Longs.format(consumer.pending().size())));
    }
  }

  private static void list(Call call) {
    if (call.remaining() < 3 || call.count() > MAX_PENDING_ARGUMENTS) {
      throw Errors.syntax();
    }
    long minIdle = call.take("IDLE") ? call.nextLong() : 0;
    List<byte[]> bounds = call.next(2);
    long count = call.nextLong();
    StreamId min = Ids.parseStart(bounds.get(0));
    StreamId max = Ids.parseEnd(bounds.get(1));
    List<PendingEntry> found = new ArrayList<>();
    for (PendingEntry entry : candidates(call, min)) {
      if (found.size() >= count || max.isBefore(entry.id())) {
        break;
      }
      if (entry.idleAt(call.now()) >= minIdle) {
        found.add(entry);
      }
    }
    replyEntries(call, found);
  }

  /** The group's entries from an id on, or the consumer's if the next argument names one. */
  private static Iterable<PendingEntry> candidates(Call call, StreamId min) {
    ConsumerGroup group = groupOf(call, readStreamWithGroup(call));
    if (!call.hasNext()) {
      return group.pending().from(min);
    }
    StreamConsumer consumer = group.consumer(call.next());
    return consumer == null ? List.of() : consumer.pending().from(min);
  }

  private static void replyEntries(Call call, List<PendingEntry> entries) {
    Reply reply = call.reply();
    EntryWriter writer = new EntryWriter(reply);
    reply.array(entries.size());
    for (PendingEntry entry : entries) {
      reply.array(4);
      writer.id(entry.id());
      reply.bulk(entry.consumer().bytes());
      reply.integer(entry.idleAt(call.now()));
      reply.integer(entry.deliveryCount());
    }
  }
}
