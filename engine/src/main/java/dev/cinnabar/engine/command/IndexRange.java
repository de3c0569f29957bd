package dev.cinnabar.engine.command;

/**
 * The elements that an inclusive start and stop index select, where -1 is the last element.
 *
 * @param first the index of the first of them; 0 if there are none
 * @param count how many there are
 */
public record IndexRange(int first, int count) {
  /** Indexes beyond either end are no error: they select as much as there is. */
  public static IndexRange of(long start, long stop, int length) {
    long first = Math.max(0, start < 0 ? start + length : start);
    long last = Math.min(length - 1L, stop < 0 ? stop + length : stop);
    boolean none = first > last;
    return new IndexRange(none ? 0 : (int) first, none ? 0 : (int) (last - first + 1));
  }

  /** The index after the last element. */
  public int end() {
    return first + count;
  }
}
