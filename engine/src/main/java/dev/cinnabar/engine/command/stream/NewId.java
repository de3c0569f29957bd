package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.StreamId;
import org.jspecify.annotations.Nullable;

/**
 * The id that {@code XADD} was asked to use.
 *
 * @param given null if the clock decides
 * @param openSequence whether only the milliseconds were given
 */
record NewId(@Nullable StreamId given, boolean openSequence) {
  static final NewId FROM_CLOCK = new NewId(null, true);

  static NewId parse(byte[] text) {
    if (Ids.is(text, '*')) {
      return FROM_CLOCK;
    }
    boolean open = Ids.hasOpenSequence(text);
    return new NewId(open ? Ids.parseMillis(text) : Ids.parse(text), open);
  }

  void checkAboveZero() {
    if (!openSequence && StreamId.MIN.equals(given)) {
      throw Errors.error("The ID specified in XADD must be greater than 0-0");
    }
  }

  /** The id for an entry that follows the last id. */
  StreamId after(StreamId last, long now) {
    StreamId least = last.next();
    if (least == null) {
      throw Errors.error("The stream has exhausted the last possible ID, unable to add more items");
    }
    if (given == null) {
      return Long.compareUnsigned(now, last.millis()) > 0 ? new StreamId(now, 0) : least;
    }
    StreamId id = openSequence && given.millis() == least.millis() ? least : given;
    if (id.isBefore(least)) {
      throw Errors.error(
          "The ID specified in XADD is equal or smaller than the target stream top item");
    }
    return id;
  }
}
