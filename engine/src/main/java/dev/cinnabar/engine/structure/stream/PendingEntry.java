package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.text.ByteString;

/**
 * An entry that a consumer was given and has not acknowledged. The stream may have lost it since.
 *
 * @param deliveryTime Unix milliseconds
 */
public record PendingEntry(
    StreamId id, ByteString consumer, long deliveryTime, long deliveryCount) {
  static final int BYTES_WITH_ID = 40 + StreamId.OBJECT_BYTES;

  /** The milliseconds since its delivery, or 0 if the clock has gone back. */
  public long idleAt(long now) {
    return Math.max(0, now - deliveryTime);
  }
}
