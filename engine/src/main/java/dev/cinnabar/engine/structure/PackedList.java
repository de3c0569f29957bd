package dev.cinnabar.engine.structure;

import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.Bytes;

/**
 * Byte strings back to back in one {@link Region}, behind their count: the compact form of small
 * collections. An element is known by its position, which a change before it outdates.
 */
public final class PackedList {
  /** What {@link #find} gives when there is no such element. */
  public static final int ABSENT = -1;

  private final Region region;

  public PackedList() {
    this(Region.of(new byte[Integer.BYTES]));
  }

  public PackedList(Region region) {
    this.region = region;
  }

  public Region region() {
    return region;
  }

  public byte[] array() {
    return region.array();
  }

  public int count() {
    return Bytes.getInt(array(), region.start());
  }

  /** The position of the first element, or {@link #end} if there is none. */
  public int first() {
    return region.start() + Integer.BYTES;
  }

  /** The position after the last element. */
  public int end() {
    return region.end();
  }

  public int next(int at) {
    return Prefixed.end(array(), at);
  }

  /** The position {@code elements} further on. */
  public int skip(int at, int elements) {
    int position = at;
    for (int i = 0; i < elements; i++) {
      position = next(position);
    }
    return position;
  }

  /** Where in {@link #array} the element's bytes start. */
  public int offset(int at) {
    return Prefixed.offset(array(), at);
  }

  public int length(int at) {
    return Prefixed.length(array(), at);
  }

  public byte[] get(int at) {
    return Prefixed.copy(array(), at);
  }

  public void lend(int at, ByteSink sink) {
    sink.accept(array(), offset(at), length(at));
  }

  /** Looks at the first of every {@code stride} elements for these bytes. */
  public int find(byte[] bytes, int offset, int length, int stride) {
    byte[] array = array();
    for (int at = first(), end = end(); at < end; at = skip(at, stride)) {
      if (Prefixed.matches(array, at, bytes, offset, length)) {
        return at;
      }
    }
    return ABSENT;
  }

  /** Inserts before a position, and returns the position after the new element. */
  public int insert(int at, byte[] bytes, int offset, int length) {
    region.splice(at, 0, Prefixed.size(length));
    addToCount(1);
    return Prefixed.write(array(), at, bytes, offset, length);
  }

  /** Inserts two elements for the price of one move. */
  public void insertPair(int at, byte[] first, byte[] second) {
    region.splice(at, 0, Prefixed.size(first.length) + Prefixed.size(second.length));
    addToCount(2);
    int next = Prefixed.write(array(), at, first, 0, first.length);
    Prefixed.write(array(), next, second, 0, second.length);
  }

  public void replace(int at, byte[] bytes, int offset, int length) {
    region.splice(at, next(at) - at, Prefixed.size(length));
    Prefixed.write(array(), at, bytes, offset, length);
  }

  public void remove(int at, int elements) {
    region.splice(at, skip(at, elements) - at, 0);
    addToCount(-elements);
  }

  public PackedList copy() {
    return new PackedList(region.copy());
  }

  private void addToCount(int change) {
    Bytes.putInt(array(), region.start(), count() + change);
  }
}
