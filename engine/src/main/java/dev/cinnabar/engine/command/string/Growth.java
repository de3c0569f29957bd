package dev.cinnabar.engine.command.string;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.string.StringValue;

/** Lengthens strings, within {@code proto-max-bulk-len} and the heap's budget. */
public final class Growth {
  /** What an array can hold, with room for the key that may share it. */
  private static final long MAX_LENGTH = Integer.MAX_VALUE - (1 << 20);

  private Growth() {}

  /** The longest string that a command may make. What the log holds was allowed in its day. */
  public static long limit(Call call) {
    return call.origin() == Call.Origin.REPLAY
        ? MAX_LENGTH
        : Math.min(MAX_LENGTH, call.layout().stringMaxBytes);
  }

  /** Pads an open string with zeros so that it has {@code count} bytes from a position on. */
  public static void cover(Call call, StringValue value, long position, int count) {
    if (position > limit(call) - count) {
      throw Errors.error("string exceeds maximum allowed size (proto-max-bulk-len)");
    }
    pad(call, value, (int) position + count);
  }

  /** Pads an open string with zeros to a length that the caller has checked. */
  public static void pad(Call call, StringValue value, int length) {
    if (!value.hasRoomFor(length)) {
      // G1 needs the room in one piece, and the old array may stand in the middle of it.
      call.reserve((long) length + value.length());
    }
    value.padTo(length);
  }
}
