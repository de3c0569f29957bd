package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.Arrays;

/** A string of bytes. A number is kept as its digits. */
public final class StringValue extends Value {
  public static final ValueType<StringValue> TYPE =
      new ValueType<>(Kind.STRING) {
        @Override
        public StringValue create() {
          return of(Bytes.EMPTY);
        }

        @Override
        public StringValue unpack(Region region) {
          return new StringValue(region);
        }
      };

  private static final int OBJECT_BYTES = 16;
  private static final int EMBEDDED_LIMIT = 44;
  private static final int LONGEST_TAKEOVER = 1 << 20;

  /** A longer string has its array to itself, and starts on a word's edge. */
  private static final int LONGEST_BEHIND_KEY = 1024;

  private Region region;

  private StringValue(Region region) {
    this.region = region;
  }

  /** Takes the array as its own. */
  public static StringValue of(byte[] bytes) {
    return new StringValue(Region.of(bytes));
  }

  /** The array that holds the string from {@link #offset}. A change of length may replace it. */
  public byte[] array() {
    return region.array();
  }

  public int offset() {
    return region.start();
  }

  public int length() {
    return region.length();
  }

  /** The byte at a position, from 0 to 255. */
  int byteAt(int position) {
    return array()[offset() + position] & 0xff;
  }

  void setByte(int position, int value) {
    array()[offset() + position] = (byte) value;
  }

  public byte[] toBytes() {
    return region.toBytes();
  }

  /** Whether the string can reach this length in the array that it has. */
  public boolean hasRoomFor(int length) {
    return length <= array().length - offset();
  }

  /** Adds zero bytes until the string is at least this long. */
  public void padTo(int length) {
    int before = length();
    if (length > before) {
      splice(before, 0, length - before);
      Arrays.fill(array(), offset() + before, region.end(), (byte) 0);
    }
  }

  /** Overwrites bytes that the string already has. */
  public void write(int position, byte[] bytes) {
    System.arraycopy(bytes, 0, array(), offset() + position, bytes.length);
  }

  /**
   * Takes another string's bytes, if they about fill the array that this one has. Copying them
   * costs less than having the collector move the new array and find the old one.
   */
  public boolean takeOver(StringValue other) {
    int length = other.length();
    int spare = array().length - offset() - length;
    if (spare < 0 || spare > length / 8 || length > LONGEST_TAKEOVER) {
      return false;
    }
    splice(0, length(), length);
    if (!other.equals(this)) {
      System.arraycopy(other.array(), other.offset(), array(), offset(), length);
    }
    return true;
  }

  /** Replaces some bytes with a gap that the caller must fill. */
  void splice(int position, int removed, int gap) {
    if (offset() > 0 && length() - removed + gap > LONGEST_BEHIND_KEY) {
      region = region.copy();
    }
    region.splice(offset() + position, removed, gap);
  }

  /** Replaces the whole string with a number's digits. */
  public void setLong(long number) {
    splice(0, length(), Longs.length(number));
    Longs.write(number, array(), offset());
  }

  @Override
  public Kind kind() {
    return Kind.STRING;
  }

  @Override
  public String encoding(Layout layout) {
    if (Longs.isLong(array(), offset(), length())) {
      return "int";
    }
    return length() <= EMBEDDED_LIMIT ? "embstr" : "raw";
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + region.memory();
  }

  @Override
  public boolean isEmpty() {
    return false;
  }

  @Override
  public StringValue copy() {
    return new StringValue(region.copy());
  }

  @Override
  public Region packed() {
    return region;
  }
}
