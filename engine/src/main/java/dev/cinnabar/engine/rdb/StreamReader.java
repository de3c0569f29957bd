package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds one stream, with its groups, from any of its three encodings. */
final class StreamReader {
  static final int ID_BYTES = 2 * Long.BYTES;

  /** A pending entry while it waits in a map for its consumer. */
  private static final int DELIVERY_BYTES = 104;

  /** A string of an entry, besides its bytes, while the entry is gathered. */
  private static final int STRING_BYTES = 32;

  private record Delivery(long time, long count) {}

  private final RdbInput in;
  private final Encoding encoding;
  private final Layout layout;
  private final StreamValue stream = new StreamValue();
  private final List<StreamConsumer> consumers = new ArrayList<>();
  private long gatheredBytes;
  private long spilledEntries;

  StreamReader(RdbInput in, Encoding encoding, Layout layout) {
    this.in = in;
    this.encoding = encoding;
    this.layout = layout;
  }

  StreamValue read(Spill spill) throws IOException {
    for (long nodes = in.count(); nodes > 0; nodes--) {
      if (spill.takes(stream)) {
        spilledEntries += stream.trimToLength(0, false, StreamValue.UNLIMITED);
      }
      readNode();
    }
    readCounters();
    for (long groups = in.count(); groups > 0; groups--) {
      readGroup();
    }
    if (in.peek() == Markers.AUX) {
      readActiveTimes();
    }
    return stream;
  }

  /** A node starts with the names that its entries may share, and ids count from its base. */
  private void readNode() throws IOException {
    byte[] key = in.string();
    in.check(key.length == ID_BYTES, "a stream's node has a bad id");
    long millis = Long.reverseBytes(Bytes.getLong(key, 0));
    long sequence = Long.reverseBytes(Bytes.getLong(key, Long.BYTES));
    Listpack node = new Listpack(in);
    long live = node.nextLong();
    long deleted = node.nextLong();
    gatheredBytes = 0;
    byte[][] names = gather(node, node.nextLong());
    long namesBytes = gatheredBytes;
    in.check(node.nextLong() == 0, "a stream's node has a bad header");
    while (node.hasNext()) {
      gatheredBytes = namesBytes;
      long flags = node.nextLong();
      StreamId id = new StreamId(millis + node.nextLong(), sequence + node.nextLong());
      byte[][] strings = readStrings(node, (flags & Markers.ENTRY_SAME_FIELDS) != 0, names);
      if ((flags & Markers.ENTRY_DELETED) != 0) {
        deleted--;
      } else {
        live--;
        append(id, strings);
      }
    }
    in.check(live == 0 && deleted == 0, "a stream's node has the wrong count");
  }

  /** An entry's names and values in turn. Its last element counts those before it. */
  private byte[][] readStrings(Listpack node, boolean sameFields, byte[][] names)
      throws RdbException {
    byte[][] stored = gather(node, sameFields ? names.length : 2L * (int) node.nextLong());
    in.check(
        node.nextLong() == stored.length + (sameFields ? 3L : 4L),
        "a stream's entry has the wrong count");
    if (!sameFields) {
      return stored;
    }
    byte[][] strings = new byte[2 * names.length][];
    for (int i = 0; i < names.length; i++) {
      strings[2 * i] = names[i];
      strings[2 * i + 1] = stored[i];
    }
    return strings;
  }

  private byte[][] gather(Listpack node, long count) throws RdbException {
    in.check(count > 0 && count <= node.size() / 2, "a stream's entry has a bad count of fields");
    List<byte[]> strings = new ArrayList<>();
    while (strings.size() < count) {
      byte[] string = node.next();
      strings.add(string);
      gatheredBytes += STRING_BYTES + 2L * string.length;
      in.reserve(stream.memory() + gatheredBytes);
    }
    return strings.toArray(new byte[0][]);
  }

  private void append(StreamId id, byte[][] strings) throws RdbException {
    in.check(stream.lastId().isBefore(id), "a stream's ids are out of order");
    in.check(
        StreamValue.entryBytes(strings, 0) <= StreamValue.MAX_ENTRY_BYTES,
        "a stream's entry is too large");
    stream.append(id, strings, 0, layout);
  }

  private void readCounters() throws IOException {
    in.check(in.count() == spilledEntries + stream.length(), "a stream has the wrong length");
    StreamId lastId = id();
    in.check(!lastId.isBefore(stream.lastId()), "a stream has an entry after its last id");
    stream.setLastId(lastId);
    if (encoding != Encoding.STREAM_1) {
      in.skipNumbers(2); // The first id, which the entries have told.
      stream.setMaxDeletedId(id());
      long added = in.count();
      in.check(added >= stream.length(), "a stream has more entries than were ever added");
      stream.setEntriesAdded(added);
    }
  }

  private void readGroup() throws IOException {
    byte[] name = in.string();
    in.check(stream.group(name) == null, "a stream has a group twice");
    StreamId lastId = id();
    long entriesRead = encoding == Encoding.STREAM_1 ? guessEntriesRead(lastId) : in.number();
    in.check(entriesRead >= ConsumerGroup.UNKNOWN, "a group has read a negative count");
    ConsumerGroup group = stream.addGroup(name, lastId, entriesRead);
    in.reserve(stream.memory());
    Map<StreamId, Delivery> unclaimed = new TreeMap<>();
    for (long pending = in.count(); pending > 0; pending--) {
      StreamId id = rawId();
      Delivery delivery = new Delivery(in.littleEndian(Long.BYTES), in.count());
      in.check(unclaimed.put(id, delivery) == null, "an entry is pending twice");
      reserveWith(unclaimed);
    }
    for (long count = in.count(); count > 0; count--) {
      readConsumer(group, unclaimed);
    }
    in.check(unclaimed.isEmpty(), "a pending entry has no consumer");
  }

  /** The first encoding did not count, but the count is plain at either end of the stream. */
  private long guessEntriesRead(StreamId position) {
    if (spilledEntries > 0) {
      return position.equals(stream.lastId()) ? stream.entriesAdded() : ConsumerGroup.UNKNOWN;
    }
    if (stream.length() == 0 || position.isBefore(stream.firstEntryId())) {
      return 0;
    }
    if (position.equals(stream.lastId())) {
      return stream.length();
    }
    return position.equals(stream.firstEntryId()) ? 1 : ConsumerGroup.UNKNOWN;
  }

  private void readConsumer(ConsumerGroup group, Map<StreamId, Delivery> unclaimed)
      throws IOException {
    byte[] name = in.string();
    in.check(group.consumer(name) == null, "a group has a consumer twice");
    long seenTime = in.littleEndian(Long.BYTES);
    StreamConsumer consumer = group.addConsumer(name, seenTime);
    consumer.setActiveTime(encoding == Encoding.STREAM_3 ? in.littleEndian(Long.BYTES) : seenTime);
    consumers.add(consumer);
    reserveWith(unclaimed);
    for (long pending = in.count(); pending > 0; pending--) {
      StreamId id = rawId();
      Delivery delivery = unclaimed.remove(id);
      if (delivery == null) {
        throw in.damage("a consumer has an entry that is not pending for it in its group");
      }
      group.assign(id, consumer, delivery.time, delivery.count);
      reserveWith(unclaimed);
    }
  }

  private void reserveWith(Map<StreamId, Delivery> unclaimed) {
    in.reserve(stream.memory() + (long) DELIVERY_BYTES * unclaimed.size());
  }

  /** Reads an auxiliary field. Any but {@link Markers#ACTIVE_TIMES} means nothing to Cinnabar. */
  private void readActiveTimes() throws IOException {
    in.skip(1);
    if (!Arrays.equals(in.string(), Bytes.of(Markers.ACTIVE_TIMES))) {
      in.skipString();
      return;
    }
    byte[] times = in.string();
    in.check(times.length == (long) Long.BYTES * consumers.size(), "a consumer lacks its time");
    for (int i = 0; i < consumers.size(); i++) {
      consumers.get(i).setActiveTime(Bytes.getLong(times, Long.BYTES * i));
    }
  }

  private StreamId id() throws IOException {
    return new StreamId(in.number(), in.number());
  }

  private StreamId rawId() throws IOException {
    return new StreamId(in.bigEndian(Long.BYTES), in.bigEndian(Long.BYTES));
  }
}
