package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.Bytes;

/**
 * Some of a list's elements, back to back in an array. Each is {@link Prefixed} and followed by the
 * mirror image of its prefix, so that a walk can go either way. An element is known by its position
 * in the array, which a change of the node outdates.
 */
abstract sealed class Node permits PackedNode, RoomyNode {
  private static final int SHORT_OVERHEAD = 2;
  private static final int LONG_OVERHEAD = 2 * (1 + Integer.BYTES);
  private static final int LONG_FORM = 0xff;

  byte[] array;

  /** The position of the first element. */
  int head;

  /** The position after the last element. */
  int tail;

  int count;

  Node(byte[] array, int head, int tail, int count) {
    this.array = array;
    this.head = head;
    this.tail = tail;
    this.count = count;
  }

  /** The bytes that an element of this length takes. */
  static int sizeOf(int length) {
    return Math.addExact(length, length < LONG_FORM ? SHORT_OVERHEAD : LONG_OVERHEAD);
  }

  /**
   * Replaces {@code removed} bytes at a position with a gap that the caller must fill, and gives
   * the gap's position.
   */
  abstract int splice(int at, int removed, int gap, int countChange);

  abstract long memory();

  final int bytes() {
    return tail - head;
  }

  final int edge(End end) {
    return end == End.LEFT ? head : tail;
  }

  final int next(int at) {
    return at + sizeOf(Prefixed.length(array, at));
  }

  final int previous(int at) {
    int last = array[at - 1] & 0xff;
    return at - sizeOf(last < LONG_FORM ? last : Bytes.getInt(array, at - 1 - Integer.BYTES));
  }

  /** The position that has this many elements between it and an end. */
  final int position(End from, int skipped) {
    int before = from == End.LEFT ? skipped : count - skipped;
    int at;
    if (2 * before <= count) {
      at = head;
      for (int i = 0; i < before; i++) {
        at = next(at);
      }
    } else {
      at = tail;
      for (int i = count; i > before; i--) {
        at = previous(at);
      }
    }
    return at;
  }

  final int countBefore(int position) {
    int before = 0;
    for (int at = head; at < position; at = next(at)) {
      before++;
    }
    return before;
  }

  final boolean matches(int at, byte[] element) {
    return Prefixed.matches(array, at, element, 0, element.length);
  }

  /** Fills a gap with an element. */
  final void write(int at, byte[] source, int offset, int length) {
    int suffix = Prefixed.write(array, at, source, offset, length);
    if (length < LONG_FORM) {
      array[suffix] = (byte) length;
    } else {
      Bytes.putInt(array, suffix, length);
      array[suffix + Integer.BYTES] = (byte) LONG_FORM;
    }
  }

  /** Adds all of another node's elements on the right. */
  final void append(Node other) {
    int at = splice(tail, 0, other.bytes(), other.count);
    System.arraycopy(other.array, other.head, array, at, other.bytes());
  }

  /**
   * Moves the elements between two positions that differ from this one to the left, over those that
   * equal it. Gives the position after them, from which the caller must cut the rest.
   */
  final int squeezeOut(byte[] element, int from, int to) {
    int kept = from;
    int at = from;
    while (at < to) {
      int size = next(at) - at;
      if (!matches(at, element)) {
        System.arraycopy(array, at, array, kept, size);
        kept += size;
      }
      at += size;
    }
    return kept;
  }
}
