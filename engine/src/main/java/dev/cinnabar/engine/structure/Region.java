package dev.cinnabar.engine.structure;

import java.util.Arrays;

/**
 * Bytes that can grow and shrink, at the end of an array whose start belongs to someone else. That
 * prefix moves along when the array is replaced, which lets a key and its value share one array.
 * Offsets are positions in {@link #array}, and {@link #start} never changes.
 */
public final class Region {
  private static final int OBJECT_BYTES = 32;
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;
  private static final int SPARE_ROOM_FROM = 128;
  private static final int SHRINK_SLACK = 24;

  private byte[] array;
  private final int start;
  private int end;
  private final boolean lent;

  public Region(byte[] array, int start, int end) {
    this(array, start, end, false);
  }

  private Region(byte[] array, int start, int end, boolean lent) {
    this.lent = lent;
    this.array = array;
    this.start = start;
    this.end = end;
  }

  /** Takes the whole array as its own. */
  public static Region of(byte[] array) {
    return new Region(array, 0, array.length);
  }

  /** Bytes to read in an array that holds much else. They cannot be spliced. */
  public static Region lent(byte[] array, int start, int end) {
    return new Region(array, start, end, true);
  }

  /** The current array. A {@link #splice} may replace it. */
  public byte[] array() {
    return array;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  /** Replaces {@code removed} bytes at an offset with a gap that the caller must fill. */
  public void splice(int offset, int removed, int gap) {
    if (lent) {
      throw new IllegalStateException("A value that was only read is being changed");
    }
    if (removed == gap) {
      return;
    }
    int newEnd = Math.addExact(end - removed, gap);
    byte[] target = array;
    if (newEnd > array.length || array.length - newEnd > newEnd / 2 + SHRINK_SLACK) {
      target = new byte[capacityFor(newEnd, gap - removed)];
      System.arraycopy(array, 0, target, 0, offset);
    }
    System.arraycopy(array, offset + removed, target, offset + gap, end - offset - removed);
    array = target;
    end = newEnd;
  }

  /** An eighth to spare makes many small appends linear in all. One large jump gets none. */
  private static int capacityFor(int needed, int growth) {
    long spare = needed < SPARE_ROOM_FROM || growth > needed / 2 ? 0 : needed / 8;
    return (int) Math.min(MAX_ARRAY, Sizes.align(needed + spare));
  }

  public byte[] toBytes() {
    return Arrays.copyOfRange(array, start, end);
  }

  public Region copy() {
    return of(toBytes());
  }

  public long memory() {
    return OBJECT_BYTES + Sizes.array(lent ? length() : array.length, 1);
  }
}
