package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.ByteSink;
import java.util.Arrays;

/**
 * A run of a stream's entries, packed into one array.
 *
 * <p>The array starts with the field names of the first entry. An entry is three {@link Varints}
 * and then its {@link Prefixed} strings. The numbers are the milliseconds since the block's base;
 * the sequence, counted from the base's within its millisecond; and the number of fields, or 0 if
 * the entry has the shared names and so stores only values. A table of offsets gives binary search
 * and either direction. Removing from the front only moves a mark, and the arrays are cut down once
 * they are mostly unused.
 */
final class Block {
  private static final int OBJECT_BYTES = 72;
  private static final int SHARED_NAMES = 0;
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;
  private static final int MAX_GUESSED_BYTES = 4096;
  private static final int MAX_GUESSED_ENTRIES = 128;

  /** The id of the first entry that was added, which may be gone. */
  final StreamId base;

  private final Owner owner;
  private final int nameCount;
  private final int namesEnd;
  private byte[] data;

  /** Where each entry starts, from index {@code first} on, and then where the last one ends. */
  private int[] offsets;

  private int first;
  private int size;

  // Redis keeps deleted entries in their node, so they count when a block is closed or trimmed.
  private int added;
  private long listpackBytes;
  private long lastAddedMillis;
  private long lastAddedSequence;

  /** An empty block that shares the names of the entry that is about to be added. */
  Block(StreamId base, byte[][] strings, int from, Owner owner) {
    this.base = base;
    this.owner = owner;
    nameCount = (strings.length - from) / 2;
    int end = 0;
    for (int i = from; i < strings.length; i += 2) {
      end += Prefixed.size(strings[i].length);
    }
    namesEnd = end;
    data = new byte[end];
    for (int i = from, at = 0; i < strings.length; i += 2) {
      at = Prefixed.write(data, at, strings[i], 0, strings[i].length);
    }
    offsets = new int[] {end, 0};
    listpackBytes = ListpackSizes.ofHead(strings, from);
    owner.bytes += memory();
  }

  private Block(Block original, Owner owner) {
    this.owner = owner;
    base = original.base;
    nameCount = original.nameCount;
    namesEnd = original.namesEnd;
    data = original.data.clone();
    offsets = original.offsets.clone();
    first = original.first;
    size = original.size;
    added = original.added;
    listpackBytes = original.listpackBytes;
    lastAddedMillis = original.lastAddedMillis;
    lastAddedSequence = original.lastAddedSequence;
  }

  boolean isOwnedBy(Owner writer) {
    return writer == owner;
  }

  Block copyFor(Owner writer) {
    return new Block(this, writer);
  }

  int size() {
    return size;
  }

  long memory() {
    return OBJECT_BYTES
        + StreamId.OBJECT_BYTES
        + Sizes.of(data)
        + Sizes.array(offsets.length, Integer.BYTES);
  }

  /** Whether Redis would put an entry whose strings have this many bytes into the same node. */
  boolean accepts(long stringBytes, Layout layout) {
    long maxBytes = layout.streamNodeMaxBytes;
    if (maxBytes == 0 || maxBytes > StreamValue.MAX_ENTRY_BYTES) {
      maxBytes = StreamValue.MAX_ENTRY_BYTES;
    }
    long bytes = listpackBytes + ListpackSizes.of(size) + ListpackSizes.of(added - size);
    return bytes + stringBytes < maxBytes
        && (layout.streamNodeMaxEntries == 0 || added < layout.streamNodeMaxEntries);
  }

  /** Makes room for what the block before held, so that a steady stream never grows an array. */
  void expectAsMuchAs(Block previous) {
    resize(
        Math.max(namesEnd, Math.min(previous.usedBytes(), MAX_GUESSED_BYTES)),
        Math.min(previous.size, MAX_GUESSED_ENTRIES));
  }

  void append(StreamId id, byte[][] strings, int from) {
    boolean sharesNames = hasSharedNames(strings, from);
    long millis = id.millis() - base.millis();
    long sequence = millis == 0 ? id.sequence() - base.sequence() : id.sequence();
    int fields = sharesNames ? SHARED_NAMES : (strings.length - from) / 2;
    int firstStored = sharesNames ? from + 1 : from;
    int step = sharesNames ? 2 : 1;
    long bytes = (long) Varints.size(millis) + Varints.size(sequence) + Varints.size(fields);
    for (int i = firstStored; i < strings.length; i += step) {
      bytes += Prefixed.size(strings[i].length);
    }
    makeRoom(bytes);
    int at = Varints.write(data, start(size), millis);
    at = Varints.write(data, at, sequence);
    at = Varints.write(data, at, fields);
    for (int i = firstStored; i < strings.length; i += step) {
      at = Prefixed.write(data, at, strings[i], 0, strings[i].length);
    }
    offsets[first + ++size] = at;
    added++;
    listpackBytes += ListpackSizes.ofEntry(base, id, strings, from, sharesNames);
    lastAddedMillis = id.millis();
    lastAddedSequence = id.sequence();
  }

  private boolean hasSharedNames(byte[][] strings, int from) {
    if (strings.length - from != 2 * nameCount) {
      return false;
    }
    for (int i = from, at = 0; i < strings.length; i += 2, at = Prefixed.end(data, at)) {
      if (!Prefixed.matches(data, at, strings[i], 0, strings[i].length)) {
        return false;
      }
    }
    return true;
  }

  private void makeRoom(long bytes) {
    boolean dataFull = start(size) + bytes > data.length;
    boolean offsetsFull = first + size + 1 == offsets.length;
    if (dataFull || offsetsFull) {
      long needed = usedBytes() + bytes;
      long roomy = Math.max(needed, Math.min(MAX_ARRAY, 2L * usedBytes()));
      resize(
          dataFull ? Math.toIntExact(roomy) : data.length, Math.max(2 * size, offsets.length - 1));
    }
  }

  /** Removes {@code count} entries from an index on. */
  void remove(int index, int count) {
    if (index == 0) {
      first += count;
    } else {
      int gap = start(index + count) - start(index);
      System.arraycopy(
          data, start(index + count), data, start(index), start(size) - start(index + count));
      for (int i = index + count; i <= size; i++) {
        offsets[first + i - count] = start(i) - gap;
      }
    }
    size -= count;
    if (usedBytes() < data.length / 4) {
      shrink();
    }
  }

  /** Whether the block, if nothing more is added, is worth a {@link #shrink}. */
  boolean hasSlack() {
    return data.length - usedBytes() + (long) Integer.BYTES * (offsets.length - 1 - size)
        > usedBytes() / 16;
  }

  void shrink() {
    resize(usedBytes(), size);
  }

  private void resize(int bytes, int entries) {
    owner.bytes -= memory();
    int dead = start(0) - namesEnd;
    if (dead > 0 || bytes != data.length) {
      byte[] moved = new byte[bytes];
      System.arraycopy(data, 0, moved, 0, namesEnd);
      System.arraycopy(data, start(0), moved, namesEnd, start(size) - start(0));
      data = moved;
    }
    offsets = Arrays.copyOfRange(offsets, first, first + Math.max(entries, 1) + 1);
    first = 0;
    for (int i = 0; i <= size; i++) {
      offsets[i] -= dead;
    }
    owner.bytes += memory();
  }

  private int usedBytes() {
    return namesEnd + start(size) - start(0);
  }

  private int start(int index) {
    return offsets[first + index];
  }

  /** Whether all that was ever added, deleted or not, is before an id. */
  boolean endsBefore(StreamId id) {
    return new StreamId(lastAddedMillis, lastAddedSequence).isBefore(id);
  }

  void read(int index, EntryHead head) {
    int at = start(index);
    long millis = Varints.read(data, at);
    at += Varints.size(millis);
    long sequence = Varints.read(data, at);
    at += Varints.size(sequence);
    head.millis = base.millis() + millis;
    head.sequence = millis == 0 ? base.sequence() + sequence : sequence;
    head.fields = (int) Varints.read(data, at);
    head.stringsStart = at + Varints.size(head.fields);
    head.end = start(index + 1);
  }

  StreamId id(int index) {
    EntryHead head = new EntryHead();
    read(index, head);
    return head.id();
  }

  /** How many entries are before an id. */
  int countBefore(StreamId id) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (id(middle).isBefore(id)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** How many entries are at or before an id. */
  int countThrough(StreamId id) {
    StreamId next = id.next();
    return next == null || endsBefore(next) ? size : countBefore(next);
  }

  /** About how many bytes the strings of some entries have, counting shared names each time. */
  long stringBytes(int index, int count) {
    return start(index + count) - start(index) + (long) count * namesEnd;
  }

  int fieldCount(EntryHead head) {
    return head.fields == SHARED_NAMES ? nameCount : head.fields;
  }

  /** Gives an entry's names and values in turn. */
  void forEachString(EntryHead head, ByteSink sink) {
    boolean sharesNames = head.fields == SHARED_NAMES;
    for (int at = head.stringsStart, name = 0; at < head.end; at = lend(at, sink)) {
      if (sharesNames) {
        name = lend(name, sink);
      }
    }
  }

  private int lend(int at, ByteSink sink) {
    int offset = Prefixed.offset(data, at);
    int length = Prefixed.length(data, at);
    sink.accept(data, offset, length);
    return offset + length;
  }
}
