package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.text.Longs;

/**
 * What a block would take as a node of Redis's, in the listpack format of its files. That is what
 * {@code stream-node-max-bytes} limits, and so it decides what an approximate trim removes.
 */
final class ListpackSizes {
  private static final int HEADER_AND_END = 7;
  private static final int SMALL_NUMBER = 2;

  private ListpackSizes() {}

  /** The start of a node, without its counts of live and of deleted entries. */
  static long ofHead(byte[][] strings, int from) {
    long bytes = HEADER_AND_END + of((strings.length - from) / 2) + SMALL_NUMBER;
    for (int i = from; i < strings.length; i += 2) {
      bytes += of(strings[i]);
    }
    return bytes;
  }

  /** Flags, the id's distance from the base, the strings, and how many elements all that was. */
  static long ofEntry(StreamId base, StreamId id, byte[][] strings, int from, boolean sharesNames) {
    int fields = (strings.length - from) / 2;
    long bytes =
        SMALL_NUMBER + of(id.millis() - base.millis()) + of(id.sequence() - base.sequence());
    for (int i = from; i < strings.length; i += 2) {
      bytes += (sharesNames ? 0 : of(strings[i])) + of(strings[i + 1]);
    }
    return bytes + (sharesNames ? of(fields + 3L) : of(fields) + of(2L * fields + 4));
  }

  static long of(long number) {
    if (number >= 0 && number < 128) {
      return SMALL_NUMBER;
    }
    int bits = Long.SIZE + 1 - Long.numberOfLeadingZeros(number < 0 ? ~number : number);
    if (bits <= 13) {
      return 3L;
    }
    return 2L + (bits <= Integer.SIZE ? (bits + 7) / 8 : Long.BYTES);
  }

  private static long of(byte[] string) {
    long number = Longs.parse(string);
    if (number != Longs.INVALID || (string.length == Longs.MAX_LENGTH && Longs.isLong(string))) {
      return of(number);
    }
    long bytes = string.length + (string.length < 64 ? 1L : string.length < 4096 ? 2L : 5L);
    return bytes + Varints.size(bytes);
  }
}
