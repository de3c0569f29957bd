package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.PendingList;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import java.util.Iterator;

/** The subcommands of {@code XINFO}. */
final class InfoCommands {
  private static final int DEFAULT_COUNT = 10;

  private final Call call;
  private final Reply reply;
  private final EntryWriter writer;
  private final StreamValue stream;
  private final Progress progress;

  private InfoCommands(Call call) {
    StreamValue found = call.db().read(call.next(), StreamValue.TYPE);
    if (found == null) {
      throw Errors.noSuchKey();
    }
    this.call = call;
    stream = found;
    reply = call.reply();
    writer = new EntryWriter(reply);
    progress = new Progress(stream);
  }

  static void stream(Call call) {
    InfoCommands info = new InfoCommands(call);
    if (call.hasNext()) {
      info.writeEverything(readFullLimit(call));
    } else {
      info.writeSummary();
    }
  }

  static void groups(Call call) {
    new InfoCommands(call).writeGroups();
  }

  static void consumers(Call call) {
    new InfoCommands(call).writeConsumers();
  }

  private static long readFullLimit(Call call) {
    if (!call.take("FULL") || (call.hasNext() && (call.remaining() != 2 || !call.take("COUNT")))) {
      throw call.subcommandSyntax();
    }
    long count = call.hasNext() ? call.nextLong() : DEFAULT_COUNT;
    return count == 0 ? StreamValue.UNLIMITED : count < 0 ? DEFAULT_COUNT : count;
  }

  private void writeSummary() {
    writeHead(3);
    field("groups", stream.groupCount());
    reply.bulk("first-entry");
    writer.firstOrNil(stream.range(StreamId.MIN, StreamId.MAX, 1));
    reply.bulk("last-entry");
    writer.firstOrNil(stream.reverseRange(StreamId.MIN, StreamId.MAX, 1));
  }

  private void writeEverything(long limit) {
    writeHead(2);
    reply.bulk("entries");
    writer.entries(stream.range(StreamId.MIN, StreamId.MAX, limit));
    reply.bulk("groups");
    reply.array(stream.groupCount());
    for (ConsumerGroup group : stream.groups()) {
      writeWholeGroup(group, limit);
    }
  }

  /** There is no radix tree here, so the blocks are reported as one root's leaves. */
  private void writeHead(int fieldsToFollow) {
    reply.map(7 + fieldsToFollow);
    field("length", stream.length());
    field("radix-tree-keys", stream.blockCount());
    field("radix-tree-nodes", stream.blockCount() + 1L);
    field("last-generated-id", stream.lastId());
    field("max-deleted-entry-id", stream.maxDeletedId());
    field("entries-added", stream.entriesAdded());
    field("recorded-first-entry-id", stream.firstEntryId());
  }

  private void writeWholeGroup(ConsumerGroup group, long limit) {
    startNamed(group.name(), 6);
    writePosition(group);
    writePending(group.pending(), limit, true);
    reply.bulk("consumers");
    reply.array(group.consumerCount());
    for (StreamConsumer consumer : group.consumers()) {
      startNamed(consumer.name(), 4);
      field("seen-time", consumer.seenTime());
      field("active-time", consumer.activeTime());
      writePending(consumer.pending(), limit, false);
    }
  }

  private void writePending(PendingList pending, long limit, boolean withConsumer) {
    int count = (int) Math.min(limit, pending.size());
    field("pel-count", pending.size());
    reply.bulk("pending");
    reply.array(count);
    Iterator<PendingEntry> entries = pending.iterator();
    for (int i = 0; i < count; i++) {
      PendingEntry entry = entries.next();
      reply.array(withConsumer ? 4 : 3);
      writer.id(entry.id());
      if (withConsumer) {
        reply.bulk(entry.consumer().bytes());
      }
      reply.integer(entry.deliveryTime());
      reply.integer(entry.deliveryCount());
    }
  }

  private void writeGroups() {
    reply.array(stream.groupCount());
    for (ConsumerGroup group : stream.groups()) {
      startNamed(group.name(), 5);
      field("consumers", group.consumerCount());
      field("pending", group.pending().size());
      writePosition(group);
    }
  }

  private void writePosition(ConsumerGroup group) {
    field("last-delivered-id", group.lastId());
    reply.bulk("entries-read");
    if (group.entriesRead() == ConsumerGroup.UNKNOWN) {
      reply.nil();
    } else {
      reply.integer(group.entriesRead());
    }
    reply.bulk("lag");
    progress.lag(group).ifPresentOrElse(reply::integer, reply::nil);
  }

  private void writeConsumers() {
    ConsumerGroup group = stream.group(call.arg(3));
    if (group == null) {
      throw StreamErrors.noGroup(call.arg(2), call.arg(3));
    }
    reply.array(group.consumerCount());
    for (StreamConsumer consumer : group.consumers()) {
      long active = consumer.activeTime();
      startNamed(consumer.name(), 3);
      field("pending", consumer.pending().size());
      field("idle", Math.max(0, call.now() - consumer.seenTime()));
      field("inactive", active == StreamConsumer.NEVER_ACTIVE ? active : call.now() - active);
    }
  }

  private void startNamed(byte[] name, int fieldsToFollow) {
    reply.map(1 + fieldsToFollow);
    reply.bulk("name");
    reply.bulk(name);
  }

  private void field(String name, long value) {
    reply.bulk(name);
    reply.integer(value);
  }

  private void field(String name, StreamId id) {
    reply.bulk(name);
    writer.id(id);
  }
}
