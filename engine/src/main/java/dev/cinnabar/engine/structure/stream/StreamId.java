package dev.cinnabar.engine.structure.stream;

import org.jspecify.annotations.Nullable;

/** The id of a stream's entry. Both numbers are unsigned. */
public record StreamId(long millis, long sequence) implements Comparable<StreamId> {
  /** The greatest value of either number. */
  public static final long MAX_PART = -1;

  public static final StreamId MIN = new StreamId(0, 0);
  public static final StreamId MAX = new StreamId(MAX_PART, MAX_PART);

  static final int OBJECT_BYTES = 32;

  /** The next greater id, or null after the greatest. */
  public @Nullable StreamId next() {
    if (sequence != MAX_PART) {
      return new StreamId(millis, sequence + 1);
    }
    return millis == MAX_PART ? null : new StreamId(millis + 1, 0);
  }

  /** The next smaller id, or null before the smallest. */
  public @Nullable StreamId previous() {
    if (sequence != 0) {
      return new StreamId(millis, sequence - 1);
    }
    return millis == 0 ? null : new StreamId(millis - 1, MAX_PART);
  }

  public boolean isBefore(StreamId other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(StreamId other) {
    return millis == other.millis
        ? Long.compareUnsigned(sequence, other.sequence)
        : Long.compareUnsigned(millis, other.millis);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(millis) + "-" + Long.toUnsignedString(sequence);
  }
}
