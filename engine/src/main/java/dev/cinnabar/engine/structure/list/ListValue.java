package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of byte strings, as a deque of nodes of a few kilobytes each. A small list is the same
 * with one node, which lives in a region.
 *
 * <p>A push writes into room at the outer side of an end node, and a pop only moves that node's
 * boundary. A node that runs out of room is widened in proportion to the list while it is under
 * half the limit, and otherwise gets a neighbour, so both take amortized constant time. An index is
 * found from the nearer end, by whole nodes and then by elements. A change in the middle moves the
 * bytes of one node, splits it if it must, and merges neighbours that fit together. An element
 * larger than the limit has a node to itself, so that its bytes never move.
 */
public final class ListValue extends Value {
  public static final ValueType<ListValue> TYPE =
      new ValueType<>(Kind.LIST) {
        @Override
        public ListValue create() {
          return new ListValue(new NodeDeque(new PackedNode()));
        }

        @Override
        public ListValue unpack(Region region) {
          return new ListValue(new NodeDeque(new PackedNode(region)));
        }
      };

  private static final int OBJECT_BYTES = 16;

  private final NodeDeque nodes;

  private ListValue(NodeDeque nodes) {
    this.nodes = nodes;
  }

  public int size() {
    return nodes.elements();
  }

  /** A cursor that has passed {@code skipped} elements, which is at most the size. */
  public ListCursor cursor(End from, int skipped) {
    return new ListCursor(nodes, from, skipped);
  }

  /** Lends every element, from left to right. */
  public void forEach(ByteSink sink) {
    forEach(End.LEFT, 0, size(), sink);
  }

  /** Lends {@code count} elements in the order of a walk from an end. */
  public void forEach(End from, int skipped, int count, ByteSink sink) {
    ListCursor cursor = cursor(from, skipped);
    for (int i = 0; i < count && cursor.next(); i++) {
      cursor.lend(sink);
    }
  }

  public void push(End end, byte[] element, Layout layout) {
    push(end, element, 0, element.length, layout);
  }

  public void push(End end, byte[] array, int offset, int length, Layout layout) {
    requireRoomForOneMore();
    int size = Node.sizeOf(length);
    Spacing.makeRoom(nodes, end, size, NodeLimit.of(layout));
    int index = nodes.indexAt(end);
    int at = nodes.splice(index, nodes.get(index).edge(end), 0, size, 1);
    nodes.get(index).write(at, array, offset, length);
  }

  /** Removes {@code count} elements at an end, which is at most the size. */
  public void drop(End end, int count, Layout layout) {
    int left = count;
    while (left > 0) {
      int index = nodes.indexAt(end);
      Node node = nodes.get(index);
      int dropped = Math.min(left, node.count);
      if (dropped == node.count && node instanceof RoomyNode) {
        nodes.replace(index, index + 1, List.of());
      } else {
        int edge = node.edge(end);
        int cut = node.position(end, dropped);
        nodes.splice(index, Math.min(edge, cut), Math.abs(cut - edge), 0, -dropped);
      }
      left -= dropped;
    }
    Spacing.settle(nodes, NodeLimit.of(layout));
  }

  /** Replaces the element at an index that the list has. */
  public void set(int index, byte[] element, Layout layout) {
    ListCursor cursor = cursor(End.LEFT, index);
    cursor.next();
    put(cursor.nodeIndex(), cursor.position(End.LEFT), cursor.position(End.RIGHT), element, layout);
  }

  /** Inserts on one side of the leftmost element that equals the pivot. False if none does. */
  public boolean insert(End side, byte[] pivot, byte[] element, Layout layout) {
    requireRoomForOneMore();
    for (ListCursor cursor = cursor(End.LEFT, 0); cursor.next(); ) {
      if (cursor.matches(pivot)) {
        put(cursor.nodeIndex(), cursor.position(side), cursor.position(side), element, layout);
        return true;
      }
    }
    return false;
  }

  private void requireRoomForOneMore() {
    if (size() == Integer.MAX_VALUE) {
      throw new IllegalStateException("A list holds at most " + Integer.MAX_VALUE + " elements");
    }
  }

  /** Puts an element between two positions of a node, in place of one element or of none. */
  private void put(int index, int from, int to, byte[] element, Layout layout) {
    NodeLimit limit = NodeLimit.of(layout);
    Node node = nodes.get(index);
    int size = Node.sizeOf(element.length);
    int added = from == to ? 1 : 0;
    if (limit.allowsAdding(node, size - (to - from), added)) {
      int at = nodes.splice(index, from, to - from, size, added);
      nodes.get(index).write(at, element, 0, element.length);
      if (size < to - from) {
        Spacing.compact(nodes, index, index + 1, limit);
      }
    } else {
      List<Node> parts = split(node, from, to, element);
      nodes.replace(index, index + 1, parts);
      Spacing.compact(nodes, index, index + parts.size(), limit);
    }
  }

  /** Nodes for what lies before one position, for an element, and for what lies after another. */
  private List<Node> split(Node node, int from, int to, byte[] element) {
    int size = Node.sizeOf(element.length);
    Node middle = new RoomyNode(size, nodes.owner());
    middle.write(middle.splice(0, 0, size, 1), element, 0, element.length);
    return List.of(part(node, node.head, from), middle, part(node, to, node.tail));
  }

  private Node part(Node node, int from, int to) {
    return from == node.head && to == node.tail && node instanceof RoomyNode
        ? node
        : RoomyNode.of(
            node, from, to, node.countBefore(to) - node.countBefore(from), 0, 0, nodes.owner());
  }

  /** Removes up to {@code most} elements that equal this one, nearest an end first. */
  public int remove(End from, byte[] element, long most, Layout layout) {
    int removed = 0;
    int lowest = nodes.count();
    int highest = -1;
    for (int i = 0; i < nodes.count() && removed < most; i++) {
      int index = from == End.LEFT ? i : nodes.count() - 1 - i;
      int matches = removeInNode(index, from, element, most - removed);
      if (matches > 0) {
        removed += matches;
        lowest = Math.min(lowest, index);
        highest = Math.max(highest, index);
      }
    }
    if (removed > 0) {
      Spacing.compact(nodes, lowest, highest + 1, NodeLimit.of(layout));
    }
    return removed;
  }

  private int removeInNode(int index, End from, byte[] element, long most) {
    Node node = nodes.get(index);
    int matches = 0;
    int lowest = node.tail;
    int highest = node.head;
    int at = node.edge(from);
    for (int i = 0; i < node.count && matches < most; i++) {
      int beyond = from == End.LEFT ? node.next(at) : node.previous(at);
      if (node.matches(Math.min(at, beyond), element)) {
        matches++;
        lowest = Math.min(lowest, Math.min(at, beyond));
        highest = Math.max(highest, Math.max(at, beyond));
      }
      at = beyond;
    }
    if (matches > 0) {
      int kept = nodes.writable(index).squeezeOut(element, lowest, highest);
      nodes.splice(index, kept, highest - kept, 0, -matches);
    }
    return matches;
  }

  /** Throws {@link IllegalStateException} if the structure is broken. */
  public void checkInvariants() {
    nodes.checkInvariants();
  }

  @Override
  public Kind kind() {
    return Kind.LIST;
  }

  @Override
  public String encoding(Layout layout) {
    return Listpack.holds(this, NodeLimit.of(layout)) ? "listpack" : "quicklist";
  }

  @Override
  public long memory() {
    return OBJECT_BYTES + nodes.memory();
  }

  @Override
  public boolean isEmpty() {
    return size() == 0;
  }

  @Override
  public ListValue copy() {
    return new ListValue(nodes.copy());
  }

  @Override
  public @Nullable Region packed() {
    return nodes.get(0) instanceof PackedNode node ? node.region : null;
  }
}
