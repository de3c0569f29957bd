package dev.cinnabar.engine.structure.string;

/** The bytes or bits of a string from one position up to, but not including, another. */
public record Span(long from, long to) {
  /**
   * The span between two inclusive indexes, which count from the end if negative. Unlike in a list,
   * a last index that lies before the start stands for the first position.
   */
  public static Span of(long first, long last, long size) {
    long from = first < 0 ? Math.max(0, size + first) : first;
    long to = Math.min(size - 1, last < 0 ? Math.max(0, size + last) : last) + 1;
    return new Span(Math.min(from, to), to);
  }

  /** Whether both indexes count from the end and are in the wrong order, whatever the size. */
  public static boolean isBackwards(long first, long last) {
    return first < 0 && last < first;
  }

  public long length() {
    return to - from;
  }

  /** The bits of this span of bytes. */
  public Span inBits() {
    return new Span(from * Byte.SIZE, to * Byte.SIZE);
  }
}
