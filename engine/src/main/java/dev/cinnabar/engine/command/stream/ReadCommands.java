package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.EntryCursor;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code XREAD} and {@code XREADGROUP}: what follows an id in several streams, or a wait for it.
 */
final class ReadCommands {
  /** What a pending entry takes in its two lists, and in the journal. */
  private static final int PENDING_BYTES = 256;

  /** One stream's part of the reply, which can only be written once the parts are counted. */
  private record Part(ByteString key, Runnable writeEntries) {}

  private final Call call;
  private final ReadRequest request;
  private final EntryWriter writer;
  private final List<Part> parts = new ArrayList<>();

  private ReadCommands(Call call, boolean forGroup) {
    this.call = call;
    request = new ReadRequest(call, forGroup);
    writer = new EntryWriter(call.reply());
  }

  static void read(Call call) {
    new ReadCommands(call, false).readAlone();
  }

  static void readGroup(Call call) {
    new ReadCommands(call, true).readAsConsumer();
  }

  private void readAlone() {
    List<StreamId> positions = new ArrayList<>();
    for (byte[] key : request.keys) {
      StreamValue stream = call.db().read(key, StreamValue.TYPE);
      StreamId position = position(stream, call.arg(request.idPosition(positions.size())));
      positions.add(position);
      if (stream != null) {
        offer(key, entriesAfter(stream, position));
      }
    }
    if (parts.isEmpty() && request.blocks) {
      pinLastIds(positions);
      call.block(request.keys, Kind.STREAM, request.deadline);
    } else {
      reply();
    }
  }

  private static StreamId position(@Nullable StreamValue stream, byte[] text) {
    StreamId last = stream == null ? StreamId.MIN : stream.lastId();
    if (Ids.is(text, '$')) {
      return last;
    }
    if (Ids.is(text, '+')) {
      StreamId before = last.previous();
      if (before == null && stream != null) {
        throw Errors.error("the stream last element ID is 0-0");
      }
      return before == null ? last : before;
    }
    if (Ids.is(text, '>')) {
      throw Errors.error(
          "The > ID can be specified only when calling XREADGROUP using the GROUP <group>"
              + " <consumer> option.");
    }
    return Ids.parse(text);
  }

  /** When the command runs again, {@code $} must mean what it meant the first time. */
  private void pinLastIds(List<StreamId> positions) {
    for (int i = 0; i < positions.size(); i++) {
      int at = request.idPosition(i);
      if (Ids.is(call.arg(at), '$')) {
        call.rewrite(at, EntryWriter.format(positions.get(i)));
      }
    }
  }

  private void readAsConsumer() {
    List<StreamId> positions = new ArrayList<>();
    long bytes = 0;
    for (byte[] key : request.keys) {
      StreamValue stream = call.db().read(key, StreamValue.TYPE);
      ConsumerGroup group = stream == null ? null : stream.group(request.group);
      if (stream == null || group == null) {
        throw StreamErrors.noKeyOrGroup(key, request.group, " in XREADGROUP with GROUP option");
      }
      StreamId position = positionInGroup(call.arg(request.idPosition(positions.size())));
      positions.add(position);
      bytes += bytesToServe(stream, group, position);
      call.reserve(bytes);
    }
    // Opening a stream during a snapshot can be refused, which must not follow a delivery.
    for (int i = 1; i < positions.size(); i++) {
      call.db().edit(request.keys.get(i), StreamValue.TYPE);
    }
    for (int i = 0; i < positions.size(); i++) {
      serveConsumer(request.keys.get(i), positions.get(i));
    }
    if (parts.isEmpty() && request.blocks) {
      call.blockWhileKeysExist(request.keys, Kind.STREAM, request.deadline);
    } else {
      reply();
    }
  }

  /** The greatest id stands for {@code >}, as it does in Redis. */
  private static StreamId positionInGroup(byte[] text) {
    if (Ids.is(text, '$') || Ids.is(text, '+')) {
      throw Errors.error(
          """
          The %1$s ID is meaningless in the context of XREADGROUP: you want to read the history \
          of this consumer by specifying a proper ID, or use the > ID to get new messages. \
          The %1$s ID would just return an empty result set.\
          """
              .formatted(Bytes.text(text)));
    }
    return Ids.is(text, '>') ? StreamId.MAX : Ids.parse(text);
  }

  private long bytesToServe(StreamValue stream, ConsumerGroup group, StreamId position) {
    if (position.equals(StreamId.MAX)) {
      EntryCursor entries = entriesAfter(stream, group.lastId());
      return EntryWriter.replyBytes(entries)
          + (request.noAck ? 0 : entries.count() * PENDING_BYTES);
    }
    return EntryWriter.replyBytes(stream, history(group.consumer(request.consumer), position));
  }

  private void serveConsumer(byte[] key, StreamId position) {
    Delivery delivery = new Delivery(call, key, request.group, request.consumer);
    StreamValue stream = delivery.stream;
    if (position.equals(StreamId.MAX)) {
      StreamId lastDelivered = delivery.group.lastId();
      delivery.deliver(entriesAfter(stream, lastDelivered), request.noAck);
      offer(key, entriesAfter(stream, lastDelivered));
    } else {
      List<StreamId> ids = history(delivery.consumer, position);
      ids.forEach(delivery::redeliver);
      parts.add(new Part(new ByteString(key), () -> writer.entries(stream, ids)));
    }
  }

  private List<StreamId> history(@Nullable StreamConsumer consumer, StreamId position) {
    List<StreamId> ids = new ArrayList<>();
    StreamId start = position.next();
    if (consumer != null && start != null) {
      Iterator<PendingEntry> pending = consumer.pending().from(start).iterator();
      while (ids.size() < request.limit && pending.hasNext()) {
        ids.add(pending.next().id());
      }
    }
    return ids;
  }

  /** Each new entry makes all that wait ask again, so having none is told without a search. */
  private EntryCursor entriesAfter(StreamValue stream, StreamId id) {
    StreamId start = id.next();
    return start == null || stream.lastId().isBefore(start)
        ? stream.range(id, id, 0)
        : stream.range(start, StreamId.MAX, request.limit);
  }

  private void offer(byte[] key, EntryCursor entries) {
    if (entries.count() > 0) {
      parts.add(new Part(new ByteString(key), () -> writer.entries(entries)));
    }
  }

  private void reply() {
    Reply reply = call.reply();
    if (parts.isEmpty()) {
      reply.nilArray();
    } else if (reply.isResp3()) {
      reply.map(parts.size());
    } else {
      reply.array(parts.size());
    }
    for (Part part : parts) {
      if (!reply.isResp3()) {
        reply.array(2);
      }
      reply.bulk(part.key.bytes());
      part.writeEntries.run();
    }
  }
}
