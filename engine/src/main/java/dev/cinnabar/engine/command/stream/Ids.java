package dev.cinnabar.engine.command.stream;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.text.Longs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads stream ids from arguments. */
final class Ids {
  private static final int MAX_LENGTH = 127;
  private static final long MAX_TENTH = Long.divideUnsigned(StreamId.MAX_PART, 10);

  private Ids() {}

  /** Whether an argument is a special id, such as {@code $}. */
  static boolean is(byte[] text, char symbol) {
    return text.length == 1 && text[0] == symbol;
  }

  /** An id whose sequence may be left out for 0. */
  static StreamId parse(byte[] text) {
    return required(tryParse(text));
  }

  static List<StreamId> parseAll(List<byte[]> texts) {
    List<StreamId> ids = new ArrayList<>(texts.size());
    for (byte[] text : texts) {
      ids.add(parse(text));
    }
    return ids;
  }

  static @Nullable StreamId tryParse(byte[] text) {
    return tryParse(text, 0, text.length, 0);
  }

  /** Whether an id ends in {@code -*}, which leaves its sequence to the stream. */
  static boolean hasOpenSequence(byte[] text) {
    return dash(text, 0, text.length) == text.length - 2 && text[text.length - 1] == '*';
  }

  /** An id with an {@link #hasOpenSequence open sequence}, as the first of its millisecond. */
  static StreamId parseMillis(byte[] text) {
    return required(tryParse(text, 0, text.length - 2, 0));
  }

  /** As {@link #parse}, or {@code -} or {@code +} for the least or the greatest id. */
  static StreamId parseBound(byte[] text, long missingSequence) {
    if (is(text, '-') || is(text, '+')) {
      return is(text, '-') ? StreamId.MIN : StreamId.MAX;
    }
    return required(tryParse(text, 0, text.length, missingSequence));
  }

  /** The least id in a range that starts with this bound, which a {@code (} excludes. */
  static StreamId parseStart(byte[] text) {
    if (!isExclusive(text)) {
      return parseBound(text, 0);
    }
    StreamId start = required(tryParse(text, 1, text.length, 0)).next();
    if (start == null) {
      throw Errors.error("invalid start ID for the interval");
    }
    return start;
  }

  /** The greatest id in a range that ends with this bound, which a {@code (} excludes. */
  static StreamId parseEnd(byte[] text) {
    if (!isExclusive(text)) {
      return parseBound(text, StreamId.MAX_PART);
    }
    StreamId end = required(tryParse(text, 1, text.length, StreamId.MAX_PART)).previous();
    if (end == null) {
      throw Errors.error("invalid end ID for the interval");
    }
    return end;
  }

  private static boolean isExclusive(byte[] text) {
    return text.length > 1 && text[0] == '(';
  }

  private static StreamId required(@Nullable StreamId id) {
    if (id == null) {
      throw StreamErrors.invalidId();
    }
    return id;
  }

  private static @Nullable StreamId tryParse(byte[] text, int from, int to, long missingSequence) {
    if (text.length - from > MAX_LENGTH) {
      return null;
    }
    int dash = dash(text, from, to);
    try {
      long sequence = dash == to ? missingSequence : number(text, dash + 1, to);
      return new StreamId(number(text, from, dash), sequence);
    } catch (NotANumber e) {
      return null;
    }
  }

  private static int dash(byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] != '-') {
      at++;
    }
    return at;
  }

  /** Redis is as lenient here as C's {@code strtoull}: spaces, a sign and zeros may lead. */
  private static long number(byte[] text, int from, int to) throws NotANumber {
    int at = from;
    while (at < to && (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r'))) {
      at++;
    }
    boolean negated = at < to && text[at] == '-';
    at += negated || (at < to && text[at] == '+') ? 1 : 0;
    if (at == to || (negated && Longs.isLong(text, from, to - from))) {
      throw new NotANumber();
    }
    long value = 0;
    for (; at < to; at++) {
      int digit = text[at] - '0';
      long next = value * 10 + digit;
      boolean overflows =
          Long.compareUnsigned(value, MAX_TENTH) > 0 || Long.compareUnsigned(next, value) < 0;
      if (digit < 0 || digit > 9 || overflows) {
        throw new NotANumber();
      }
      value = next;
    }
    return negated ? -value : value;
  }

  /** Every long is a valid part of an id, so none is left to mean failure. */
  private static final class NotANumber extends Exception {
    private static final long serialVersionUID = 1;

    NotANumber() {
      super(null, null, false, false);
    }
  }
}
