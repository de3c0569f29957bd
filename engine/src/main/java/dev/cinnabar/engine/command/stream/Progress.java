package dev.cinnabar.engine.command.stream;

import static dev.cinnabar.engine.structure.stream.ConsumerGroup.UNKNOWN;

import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import java.util.OptionalLong;

/**
 * How far groups have got in a stream, in entries.
 *
 * <p>A stream does not number its entries. A group counts those that it reads, and the count holds
 * while nothing ahead of the group has been deleted. Otherwise it can be recovered only at the
 * stream's end, or at its start if no deletion has left a gap.
 */
final class Progress {
  private final StreamValue stream;
  private final StreamId firstId;

  Progress(StreamValue stream) {
    this.stream = stream;
    firstId = stream.firstEntryId();
  }

  /** The group's count once it has read its next entry, which has this id. */
  long entriesReadAfter(ConsumerGroup group, StreamId id) {
    return countHoldsFrom(id, group) ? Delivery.increment(group.entriesRead()) : entriesThrough(id);
  }

  /** How many entries the group has yet to read, if that is known. */
  OptionalLong lag(ConsumerGroup group) {
    if (stream.entriesAdded() == 0) {
      return OptionalLong.of(0);
    }
    StreamId position = group.lastId();
    long read = countHoldsFrom(position, group) ? group.entriesRead() : entriesThrough(position);
    return read == UNKNOWN ? OptionalLong.empty() : OptionalLong.of(stream.entriesAdded() - read);
  }

  private boolean countHoldsFrom(StreamId id, ConsumerGroup group) {
    return group.entriesRead() != UNKNOWN && (!hasGap() || stream.maxDeletedId().isBefore(id));
  }

  private boolean hasGap() {
    return stream.length() > 0 && !stream.maxDeletedId().isBefore(firstId);
  }

  /** How many entries were ever added up to an id, or unknown. */
  private long entriesThrough(StreamId id) {
    if (id.equals(stream.lastId()) || (stream.length() == 0 && id.isBefore(stream.lastId()))) {
      return stream.entriesAdded();
    }
    if (hasGap() || firstId.isBefore(id)) {
      return UNKNOWN;
    }
    return stream.entriesAdded() - stream.length() + (id.equals(firstId) ? 1 : 0);
  }
}
