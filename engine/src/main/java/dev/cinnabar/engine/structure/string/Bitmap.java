package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.text.Bytes;

/** A string seen as bits. Bit 0 is the highest of the first byte, and past the end all are zero. */
public record Bitmap(StringValue string) {
  public static final long NOT_FOUND = -1;

  /** The number that up to 64 bits from a position spell, the first being the highest. */
  public long get(long position, int width) {
    long bits = 0;
    for (long at = position, end = position + width; at < end; ) {
      int taken = bitsInByte(at, end);
      int octet = at >>> 3 < string.length() ? string.byteAt((int) (at >>> 3)) : 0;
      at += taken;
      bits = bits << taken | ((octet >>> (int) (-at & 7)) & ((1 << taken) - 1));
    }
    return bits;
  }

  /** Writes a number's lowest bits over some that the string already has. */
  public void set(long position, int width, long bits) {
    byte[] array = string.array();
    for (long at = position, end = position + width; at < end; ) {
      int taken = bitsInByte(at, end);
      int index = indexOf(at);
      at += taken;
      int shift = (int) (-at & 7);
      int mask = ((1 << taken) - 1) << shift;
      array[index] = (byte) ((array[index] & ~mask) | ((bits >>> (end - at) << shift) & mask));
    }
  }

  /** How many bits are set in a span of the string. */
  public long count(Span span) {
    Span words = wordsIn(span);
    byte[] array = string.array();
    long count = 0;
    for (int i = indexOf(words.from()), end = indexOf(words.to()); i < end; i += Long.BYTES) {
      count += Long.bitCount(Bytes.getLong(array, i));
    }
    return count
        + Long.bitCount(get(span.from(), (int) (words.from() - span.from())))
        + Long.bitCount(get(words.to(), (int) (span.to() - words.to())));
  }

  /** The position of the first such bit in a span of the string, or {@link #NOT_FOUND}. */
  public long find(boolean set, Span span) {
    long unwanted = set ? 0 : -1;
    Span words = wordsIn(span);
    long found = findNear(unwanted, span.from(), words.from());
    if (found != NOT_FOUND) {
      return found;
    }
    byte[] array = string.array();
    int index = indexOf(words.from());
    int end = indexOf(words.to());
    while (index < end && Bytes.getLong(array, index) == unwanted) {
      index += Long.BYTES;
    }
    long at = words.to() - (long) (end - index) * Byte.SIZE;
    return findNear(unwanted, at, Math.min(at + Long.SIZE, span.to()));
  }

  /** Searches at most 64 bits. */
  private long findNear(long unwanted, long from, long to) {
    int width = (int) (to - from);
    long wanted = width == 0 ? 0 : (get(from, width) ^ unwanted) << (Long.SIZE - width);
    return wanted == 0 ? NOT_FOUND : from + Long.numberOfLeadingZeros(wanted);
  }

  /** The span less the bits before its first whole byte and after its last whole word. */
  private static Span wordsIn(Span span) {
    long from = Math.min(span.to(), (span.from() + 7) & -Byte.SIZE);
    return new Span(from, from + ((span.to() - from) & -Long.SIZE));
  }

  private static int bitsInByte(long from, long to) {
    return (int) Math.min(Byte.SIZE - (from & 7), to - from);
  }

  private int indexOf(long position) {
    return string.offset() + (int) (position >>> 3);
  }
}
