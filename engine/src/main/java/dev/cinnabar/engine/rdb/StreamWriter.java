package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.EntryCursor;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes streams as Redis keeps them: nodes of entries, then counters, then groups. */
final class StreamWriter {
  /** Redis's default limits. */
  private static final int NODE_ENTRIES = 100;

  private static final int NODE_BYTES = 4096;

  private final RdbOutput out;
  private final Encoding encoding;
  private final ListpackBuilder node = new ListpackBuilder();

  /** The names of the node's first entry, which the others need not repeat. */
  private final List<byte[]> names = new ArrayList<>();

  private final ByteSink noteName = this::noteName;
  private final ByteSink compareName = this::compareName;
  private final ByteSink addString = this::addString;
  private final ByteSink measureString = this::measureString;
  private int stringIndex;
  private boolean sameFields;
  private long measured;

  StreamWriter(RdbOutput out, Encoding encoding) {
    this.out = out;
    this.encoding = encoding;
  }

  void write(StreamValue stream) {
    long nodes = 0;
    for (EntryCursor entries = stream.entries(); measureNode(entries) > 0; ) {
      nodes++;
    }
    out.number(nodes);
    EntryCursor ahead = stream.entries();
    for (EntryCursor entries = stream.entries(); nodes > 0; nodes--) {
      writeNode(entries, measureNode(ahead));
    }
    out.number(stream.length());
    writeId(stream.lastId());
    writeId(stream.firstEntryId());
    writeId(stream.maxDeletedId());
    out.number(stream.entriesAdded());
    out.number(stream.groupCount());
    stream.groups().forEach(this::writeGroup);
    if (encoding == Encoding.STREAM_2) {
      writeActiveTimes(stream);
    }
  }

  /** Passes the entries of one node, and counts them. */
  private int measureNode(EntryCursor entries) {
    int count = 0;
    measured = 0;
    while (count < NODE_ENTRIES && measured < NODE_BYTES && entries.next()) {
      entries.forEachString(measureString);
      count++;
    }
    return count;
  }

  private void measureString(byte[] array, int offset, int length) {
    measured += length + 2;
  }

  private void writeNode(EntryCursor entries, int count) {
    entries.next();
    StreamId base = entries.id();
    names.clear();
    visit(entries, noteName);
    node.add(count);
    node.add(0);
    node.add(names.size());
    for (byte[] name : names) {
      node.add(name, 0, name.length);
    }
    node.add(0);
    addEntry(entries, base);
    for (int i = 1; i < count && entries.next(); i++) {
      addEntry(entries, base);
    }
    out.number(StreamReader.ID_BYTES);
    writeRawId(base);
    node.finish(out);
  }

  private void addEntry(EntryCursor entry, StreamId base) {
    int fields = entry.fieldCount();
    sameFields = fields == names.size();
    visit(entry, compareName);
    StreamId id = entry.id();
    node.add(sameFields ? Markers.ENTRY_SAME_FIELDS : 0);
    node.add(id.millis() - base.millis());
    node.add(id.sequence() - base.sequence());
    if (!sameFields) {
      node.add(fields);
    }
    visit(entry, addString);
    node.add(sameFields ? fields + 3L : 2L * fields + 4);
  }

  private void visit(EntryCursor entry, ByteSink sink) {
    stringIndex = 0;
    entry.forEachString(sink);
  }

  private boolean nextIsName() {
    return stringIndex++ % 2 == 0;
  }

  private void noteName(byte[] array, int offset, int length) {
    if (nextIsName()) {
      names.add(Arrays.copyOfRange(array, offset, offset + length));
    }
  }

  private void compareName(byte[] array, int offset, int length) {
    if (nextIsName() && sameFields) {
      byte[] name = names.get(stringIndex / 2);
      sameFields = name.length == length && Bytes.same(name, 0, array, offset, length);
    }
  }

  private void addString(byte[] array, int offset, int length) {
    if (!nextIsName() || !sameFields) {
      node.add(array, offset, length);
    }
  }

  private void writeGroup(ConsumerGroup group) {
    out.string(group.name());
    writeId(group.lastId());
    out.number(group.entriesRead());
    out.number(group.pending().size());
    for (PendingEntry entry : group.pending()) {
      writeRawId(entry.id());
      out.littleEndian(entry.deliveryTime(), Long.BYTES);
      out.number(entry.deliveryCount());
    }
    out.number(group.consumerCount());
    group.consumers().forEach(this::writeConsumer);
  }

  private void writeConsumer(StreamConsumer consumer) {
    out.string(consumer.name());
    out.littleEndian(consumer.seenTime(), Long.BYTES);
    if (encoding == Encoding.STREAM_3) {
      out.littleEndian(consumer.activeTime(), Long.BYTES);
    }
    out.number(consumer.pending().size());
    for (PendingEntry entry : consumer.pending()) {
      writeRawId(entry.id());
    }
  }

  private void writeActiveTimes(StreamValue stream) {
    List<StreamConsumer> consumers = new ArrayList<>();
    stream.groups().forEach(group -> group.consumers().forEach(consumers::add));
    if (consumers.stream().anyMatch(consumer -> consumer.activeTime() != consumer.seenTime())) {
      byte[] times = new byte[Long.BYTES * consumers.size()];
      for (int i = 0; i < consumers.size(); i++) {
        Bytes.putLong(times, Long.BYTES * i, consumers.get(i).activeTime());
      }
      out.aux(Markers.ACTIVE_TIMES, times);
    }
  }

  private void writeId(StreamId id) {
    out.number(id.millis());
    out.number(id.sequence());
  }

  private void writeRawId(StreamId id) {
    out.bigEndian(id.millis(), Long.BYTES);
    out.bigEndian(id.sequence(), Long.BYTES);
  }
}
