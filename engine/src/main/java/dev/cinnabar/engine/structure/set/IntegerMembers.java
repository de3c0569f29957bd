package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.random.RandomGenerator;

/**
 * Integers in ascending order, all 2, 4 or 8 bytes wide as the largest ever added needs. The region
 * starts with that width negated, which tells it from a {@link PackedMembers}' count.
 */
final class IntegerMembers implements Members {
  private static final int OBJECT_BYTES = 24;
  private static final int HEADER = Integer.BYTES;

  /** A binary search costs about as much as stepping over this many members. */
  private static final int STEPS_PER_SEARCH = 16;

  private final Region region;
  private int width;

  IntegerMembers() {
    region = Region.of(new byte[HEADER]);
    setWidth(Short.BYTES);
  }

  IntegerMembers(Region region) {
    this.region = region;
    width = -Bytes.getInt(region.array(), region.start());
  }

  static boolean isFormOf(Region region) {
    return Bytes.getInt(region.array(), region.start()) < 0;
  }

  @Override
  public int size() {
    return (region.length() - HEADER) >> Integer.numberOfTrailingZeros(width);
  }

  @Override
  public boolean contains(byte[] member, int offset, int length) {
    return search(member, offset, length) >= 0;
  }

  @Override
  public boolean add(byte[] member, int offset, int length) {
    long value = Longs.parse(member, offset, length);
    int index = search(value);
    if (index >= 0) {
      return false;
    }
    widenFor(value);
    region.splice(offsetOf(~index, width), 0, width);
    set(~index, value);
    return true;
  }

  private void widenFor(long value) {
    int needed =
        value == (short) value ? Short.BYTES : value == (int) value ? Integer.BYTES : Long.BYTES;
    if (needed > width) {
      int oldWidth = width;
      int size = size();
      region.splice(region.end(), 0, size * (needed - oldWidth));
      setWidth(needed);
      for (int index = size - 1; index >= 0; index--) {
        set(index, get(index, oldWidth));
      }
    }
  }

  private void setWidth(int newWidth) {
    width = newWidth;
    Bytes.putInt(region.array(), region.start(), -newWidth);
  }

  @Override
  public boolean remove(byte[] member) {
    int index = search(member, 0, member.length);
    if (index >= 0) {
      region.splice(offsetOf(index, width), width, 0);
    }
    return index >= 0;
  }

  /** The length of the longest member's text, which is at one end or the other. */
  int longestText() {
    int size = size();
    return size == 0 ? 0 : Math.max(Longs.length(get(0)), Longs.length(get(size - 1)));
  }

  private int search(byte[] member, int offset, int length) {
    long value = Longs.parse(member, offset, length);
    return value == Longs.INVALID && !Longs.isLong(member, offset, length) ? -1 : search(value);
  }

  /** The value's index, or the complement of the index that it would have. */
  private int search(long value) {
    int size = size();
    if (size == 0 || value > get(size - 1)) {
      return ~size;
    }
    // Halving without an early exit leaves no branch for the processor to guess wrong.
    int low = 0;
    for (int span = size; span > 1; span -= span >>> 1) {
      int middle = low + (span >>> 1);
      low = get(middle) <= value ? middle : low;
    }
    long found = get(low);
    return found == value ? low : ~(found < value ? low + 1 : low);
  }

  private int offsetOf(int index, int bytesEach) {
    return region.start() + HEADER + index * bytesEach;
  }

  private long get(int index) {
    return get(index, width);
  }

  private long get(int index, int bytesEach) {
    byte[] array = region.array();
    int at = offsetOf(index, bytesEach);
    if (bytesEach == Short.BYTES) {
      return (long) array[at + 1] << Byte.SIZE | (array[at] & 0xff);
    }
    return bytesEach == Integer.BYTES ? Bytes.getInt(array, at) : Bytes.getLong(array, at);
  }

  private void set(int index, long value) {
    byte[] array = region.array();
    int at = offsetOf(index, width);
    if (width == Short.BYTES) {
      array[at] = (byte) value;
      array[at + 1] = (byte) (value >> Byte.SIZE);
    } else if (width == Integer.BYTES) {
      Bytes.putInt(array, at, (int) value);
    } else {
      Bytes.putLong(array, at, value);
    }
  }

  @Override
  public byte[] random(RandomGenerator random) {
    return Longs.format(get(random.nextInt(size())));
  }

  @Override
  public MemberCursor scan(long cursor, long count) {
    return new Cursor();
  }

  @Override
  public Batches batches() {
    return new IntegerBatches();
  }

  @Override
  public String encoding() {
    return "intset";
  }

  @Override
  public Region packed() {
    return region;
  }

  @Override
  public IntegerMembers copy() {
    return new IntegerMembers(region.copy());
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + region.memory();
  }

  /** Prints a member only if its text is asked for. */
  private final class Cursor extends MemberCursor {
    private final byte[] text = new byte[Prefixed.size(Longs.MAX_LENGTH)];
    private final int size = size();
    private int index = -1;

    @Override
    public boolean next() {
      return ++index < size;
    }

    @Override
    byte[] array() {
      text[0] = (byte) (Longs.write(get(index), text, 1) - 1);
      return text;
    }
  }

  /** Compares numbers as numbers, and prints one only to look for it among text. */
  private final class IntegerBatches implements Batches {
    private final byte[] text = new byte[Longs.MAX_LENGTH];
    private int first;
    private int end;

    @Override
    public void next(int count) {
      first = end;
      end += count;
    }

    @Override
    public long presentIn(Members other, long sought) {
      if (other instanceof IntegerMembers integers
          && integers.size() > 0
          && integers.size() / STEPS_PER_SEARCH < size()) {
        return stepThrough(integers, sought);
      }
      long present = 0;
      for (long rest = sought; rest != 0; rest &= rest - 1) {
        long value = get(first + Long.numberOfTrailingZeros(rest));
        boolean found =
            other instanceof IntegerMembers integers
                ? integers.search(value) >= 0
                : other.contains(text, 0, Longs.write(value, text, 0));
        present |= found ? Long.lowestOneBit(rest) : 0;
      }
      return present;
    }

    /** Both sets ascend, so each search goes on from where the last one ended. */
    private long stepThrough(IntegerMembers other, long sought) {
      int last = other.size() - 1;
      int start = other.search(get(first));
      int reached = Math.min(last, start < 0 ? ~start : start);
      long found = other.get(reached);
      long present = 0;
      for (long rest = sought; rest != 0; rest &= rest - 1) {
        long value = get(first + Long.numberOfTrailingZeros(rest));
        while (found < value && reached < last) {
          found = other.get(++reached);
        }
        present |= found == value ? Long.lowestOneBit(rest) : 0;
      }
      return present;
    }
  }
}
