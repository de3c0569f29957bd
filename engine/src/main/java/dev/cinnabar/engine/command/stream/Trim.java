package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import org.jspecify.annotations.Nullable;

/** The options with which {@code XADD} and {@code XTRIM} say what to remove. */
final class Trim {
  private static final long NOT_GIVEN = -1;
  private static final long DEFAULT_LIMIT_IN_BLOCKS = 100;
  private static final long MAX_DEFAULT_LIMIT = 1_000_000;
  private static final long DEFAULT_LIMIT_FOR_UNCOUNTED_BLOCKS = 10_000;

  private long maxLength = NOT_GIVEN;
  private @Nullable StreamId minId;
  private long limit = NOT_GIVEN;
  private boolean approximate;

  /** Reads the next option if it is one of these. */
  boolean takeOption(Call call) {
    if (call.take("MAXLEN", 1)) {
      takePrecision(call);
      maxLength = nextNonNegative(call, "MAXLEN");
    } else if (call.take("MINID", 1)) {
      takePrecision(call);
      minId = Ids.parse(call.next());
    } else if (call.take("LIMIT", 1)) {
      limit = nextNonNegative(call, "LIMIT");
    } else {
      return false;
    }
    return true;
  }

  private void takePrecision(Call call) {
    if (isAsked()) {
      throw Errors.error(
          "syntax error, MAXLEN and MINID options at the same time are not compatible");
    }
    approximate = !call.take("=", 1) && call.take("~", 1);
  }

  private static long nextNonNegative(Call call, String option) {
    long value = call.nextLong();
    if (value < 0) {
      throw Errors.error("The " + option + " argument must be >= 0.");
    }
    return value;
  }

  /** Checks that the options go together, once all are read. */
  void check(Call call, boolean required) {
    if (limit > 0 && !isAsked()) {
      throw Errors.error(
          "syntax error, LIMIT cannot be used without specifying a trimming strategy");
    }
    if (required && !isAsked()) {
      throw Errors.error("syntax error, XTRIM must be called with a trimming strategy");
    }
    // Redis logs an approximate trim as an exact one, and leaves its LIMIT in place.
    if (limit != NOT_GIVEN && !approximate && !call.keyspace().isLoading()) {
      throw Errors.error("syntax error, LIMIT cannot be used without the special ~ option");
    }
  }

  boolean isAsked() {
    return maxLength != NOT_GIVEN || minId != null;
  }

  /** Whether what it removes depends on where blocks end, so that the journal must be told more. */
  boolean isApproximate() {
    return approximate;
  }

  /** Trims, if that was asked, and says how many entries went. */
  long apply(StreamValue stream, Layout layout) {
    if (minId != null) {
      return stream.trimBefore(minId, approximate, limit(layout));
    }
    return isAsked() ? stream.trimToLength(maxLength, approximate, limit(layout)) : 0;
  }

  private long limit(Layout layout) {
    if (!approximate || limit == 0) {
      return StreamValue.UNLIMITED;
    }
    if (limit != NOT_GIVEN) {
      return limit;
    }
    long blockEntries = Math.min(layout.streamNodeMaxEntries, MAX_DEFAULT_LIMIT);
    return blockEntries == 0
        ? DEFAULT_LIMIT_FOR_UNCOUNTED_BLOCKS
        : Math.min(DEFAULT_LIMIT_IN_BLOCKS * blockEntries, MAX_DEFAULT_LIMIT);
  }
}
