package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Sizes;
import org.jspecify.annotations.Nullable;

/** A node of a large list. It may have room on both sides, so that neither end moves the other. */
final class RoomyNode extends Node {
  private static final int OBJECT_BYTES = 32;

  /** The token of the one deque that may change this node. */
  final @Nullable Object owner;

  /** An empty node with room on its right. */
  RoomyNode(int capacity, @Nullable Object owner) {
    this(new byte[capacity], 0, 0, 0, owner);
  }

  private RoomyNode(byte[] array, int head, int tail, int count, @Nullable Object owner) {
    super(array, head, tail, count);
    this.owner = owner;
  }

  /** A new node with the given room, and the {@code count} elements between two positions. */
  static RoomyNode of(
      Node source,
      int from,
      int to,
      int count,
      int leftRoom,
      int rightRoom,
      @Nullable Object owner) {
    byte[] array = new byte[leftRoom + (to - from) + rightRoom];
    System.arraycopy(source.array, from, array, leftRoom, to - from);
    return new RoomyNode(array, leftRoom, leftRoom + (to - from), count, owner);
  }

  /** A copy with the given room. */
  static RoomyNode of(Node source, int leftRoom, int rightRoom, @Nullable Object owner) {
    return of(source, source.head, source.tail, source.count, leftRoom, rightRoom, owner);
  }

  int room(End end) {
    return end == End.LEFT ? head : array.length - tail;
  }

  /** Moves whichever side of the splice is shorter, so nothing at an end that has room. */
  @Override
  int splice(int at, int removed, int gap, int countChange) {
    int before = at - head;
    int after = tail - at - removed;
    int growth = gap - removed;
    End moving = before < after ? End.LEFT : End.RIGHT;
    int newBytes = bytes() + growth;
    if (room(moving) < growth) {
      int room = newBytes / 16;
      byte[] larger = new byte[room + newBytes + room];
      System.arraycopy(array, head, larger, room, before);
      System.arraycopy(array, tail - after, larger, room + before + gap, after);
      array = larger;
      head = room;
    } else if (moving == End.LEFT) {
      move(head, -growth, before);
      head -= growth;
    } else {
      move(tail - after, growth, after);
    }
    tail = head + newBytes;
    count += countChange;
    return head + before;
  }

  private void move(int from, int distance, int length) {
    if (length > 0 && distance != 0) {
      System.arraycopy(array, from, array, from + distance, length);
    }
  }

  @Override
  long memory() {
    return OBJECT_BYTES + Sizes.of(array);
  }
}
