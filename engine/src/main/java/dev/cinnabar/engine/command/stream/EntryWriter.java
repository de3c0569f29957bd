package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.stream.EntryCursor;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.Longs;
import java.util.Arrays;
import java.util.List;

/** Writes ids and entries to a reply. Neighbours mostly share a millisecond, printed only once. */
final class EntryWriter {
  private static final int FRAMING_BYTES = 64;

  private final Reply reply;
  private final byte[] text = new byte[2 * Longs.MAX_LENGTH + 1];
  private long printedMillis;
  private int sequenceAt;

  EntryWriter(Reply reply) {
    this.reply = reply;
  }

  /** About how many bytes of reply a range takes. */
  static long replyBytes(EntryCursor entries) {
    return entries.stringBytes() + entries.count() * FRAMING_BYTES;
  }

  static long replyBytes(StreamValue stream, List<StreamId> ids) {
    long bytes = 0;
    for (StreamId id : ids) {
      bytes += stream.find(id).stringBytes() + FRAMING_BYTES;
    }
    return bytes;
  }

  static byte[] format(StreamId id) {
    byte[] text = new byte[2 * Longs.MAX_LENGTH + 1];
    return Arrays.copyOf(text, print(id.sequence(), text, printMillis(id.millis(), text)));
  }

  void id(StreamId id) {
    id(id.millis(), id.sequence());
  }

  /** Takes the parts, so that the compiler need not make an id for each entry. */
  private void id(long millis, long sequence) {
    if (sequenceAt == 0 || millis != printedMillis) {
      printedMillis = millis;
      sequenceAt = printMillis(millis, text);
    }
    reply.bulk(text, 0, print(sequence, text, sequenceAt));
  }

  void ids(List<StreamId> ids) {
    reply.array(ids.size());
    ids.forEach(this::id);
  }

  void entries(EntryCursor entries) {
    ByteSink strings = reply::bulk;
    reply.array(Math.toIntExact(entries.count()));
    while (entries.next()) {
      entry(entries, strings);
    }
  }

  /** The entries with these ids. One that is gone has nil for its fields. */
  void entries(StreamValue stream, List<StreamId> ids) {
    reply.array(ids.size());
    for (StreamId id : ids) {
      EntryCursor found = stream.find(id);
      if (found.next()) {
        entry(found, reply::bulk);
      } else {
        reply.array(2);
        id(id);
        reply.nilArray();
      }
    }
  }

  void firstOrNil(EntryCursor entries) {
    if (entries.next()) {
      entry(entries, reply::bulk);
    } else {
      reply.nil();
    }
  }

  private void entry(EntryCursor current, ByteSink strings) {
    reply.array(2);
    id(current.id());
    reply.array(2 * current.fieldCount());
    current.forEachString(strings);
  }

  private static int printMillis(long millis, byte[] target) {
    int end = print(millis, target, 0);
    target[end] = '-';
    return end + 1;
  }

  private static int print(long unsigned, byte[] target, int offset) {
    if (unsigned >= 0) {
      return Longs.write(unsigned, target, offset);
    }
    int lastDigit = Longs.write(Long.divideUnsigned(unsigned, 10), target, offset);
    return Longs.write(Long.remainderUnsigned(unsigned, 10), target, lastDigit);
  }
}
