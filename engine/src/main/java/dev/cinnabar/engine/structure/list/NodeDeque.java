package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Sizes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list's nodes in order, with their totals. Every change to a node goes through here, which
 * copies the node first if a copy of the list may hold it too.
 */
final class NodeDeque {
  private static final int OBJECT_BYTES = 48;

  private @Nullable Node[] slots;
  private int first;
  private int count;
  private int elements;
  private long elementBytes;
  private long nodeMemory;

  /** Only nodes that carry this token may be changed. It is null until there is a copy. */
  private @Nullable Object owner;

  NodeDeque(PackedNode node) {
    slots = new Node[] {node};
    count = 1;
    tally(node, 1);
  }

  private NodeDeque(NodeDeque original) {
    slots = original.slots.clone();
    first = original.first;
    count = original.count;
    elements = original.elements;
    elementBytes = original.elementBytes;
    nodeMemory = original.nodeMemory;
    owner = new Object();
  }

  NodeDeque copy() {
    if (get(0) instanceof PackedNode packed) {
      return new NodeDeque(new PackedNode(packed.region.copy()));
    }
    owner = new Object();
    return new NodeDeque(this);
  }

  @Nullable Object owner() {
    return owner;
  }

  int count() {
    return count;
  }

  int elements() {
    return elements;
  }

  long elementBytes() {
    return elementBytes;
  }

  long memory() {
    return OBJECT_BYTES + Sizes.array(slots.length, Sizes.REFERENCE) + nodeMemory;
  }

  /** The index of the node at an end. */
  int indexAt(End end) {
    return end == End.LEFT ? 0 : count - 1;
  }

  @SuppressWarnings("NullAway") // Only the slots around the nodes are empty.
  Node get(int index) {
    return slots[first + index];
  }

  /** The node or a copy with the same positions. Only {@link #splice} may change its size. */
  Node writable(int index) {
    Node node = get(index);
    if (node instanceof RoomyNode roomy && roomy.owner != owner) {
      node = RoomyNode.of(node, roomy.room(End.LEFT), roomy.room(End.RIGHT), owner);
      slots[first + index] = node;
    }
    return node;
  }

  /** {@link Node#splice} on the node at an index. */
  int splice(int index, int at, int removed, int gap, int countChange) {
    Node node = writable(index);
    long memoryBefore = node.memory();
    int position = node.splice(at, removed, gap, countChange);
    nodeMemory += node.memory() - memoryBefore;
    elementBytes += gap - removed;
    elements += countChange;
    return position;
  }

  void set(int index, Node node) {
    tally(get(index), -1);
    tally(node, 1);
    slots[first + index] = node;
  }

  /** Replaces the nodes from one index up to another. The shorter side of them moves. */
  void replace(int from, int to, List<Node> added) {
    for (int i = from; i < to; i++) {
      tally(get(i), -1);
    }
    int after = count - to;
    int newCount = from + added.size() + after;
    int newFirst = from < after ? first + count - newCount : first;
    @Nullable Node[] target = slots;
    if (newFirst < 0 || newFirst + newCount > slots.length || slots.length > 4 * newCount + 4) {
      target = new Node[2 * newCount + 1];
      newFirst = (newCount + 1) / 2;
    }
    if (target != slots || newFirst != first) {
      System.arraycopy(slots, first, target, newFirst, from);
    }
    if (target != slots || newFirst == first) {
      System.arraycopy(slots, first + to, target, newFirst + newCount - after, after);
    }
    if (target == slots && newCount < count) {
      int vacated = newFirst == first ? first + newCount : first;
      Arrays.fill(slots, vacated, vacated + count - newCount, null);
    }
    slots = target;
    first = newFirst;
    count = newCount;
    for (int i = 0; i < added.size(); i++) {
      slots[first + from + i] = added.get(i);
      tally(added.get(i), 1);
    }
  }

  private void tally(Node node, int sign) {
    elements += sign * node.count;
    elementBytes += (long) sign * node.bytes();
    nodeMemory += sign * node.memory();
  }

  void checkInvariants() {
    long totalCount = 0;
    long totalBytes = 0;
    long totalMemory = 0;
    for (int i = 0; i < count; i++) {
      Node node = get(i);
      require(node instanceof PackedNode ? count == 1 : node.count > 0, "a node is out of place");
      require(node.countBefore(node.tail) == node.count, "a node's count is wrong");
      for (int at = node.head; at < node.tail; at = node.next(at)) {
        require(node.previous(node.next(at)) == at, "an element's two lengths differ");
      }
      totalCount += node.count;
      totalBytes += node.bytes();
      totalMemory += node.memory();
    }
    require(
        totalCount == elements && totalBytes == elementBytes && totalMemory == nodeMemory,
        "a total is wrong");
    require(
        count > 0 && Arrays.stream(slots).filter(slot -> slot != null).count() == count,
        "the slots hold other nodes than the list's");
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException("In a list, " + problem);
    }
  }
}
