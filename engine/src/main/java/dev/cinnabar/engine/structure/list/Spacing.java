package dev.cinnabar.engine.structure.list;

import java.util.ArrayList;
import java.util.List;

/** Decides where a list keeps spare room, and gives back what removals leave. */
final class Spacing {
  private Spacing() {}

  /** Sees to it that the node at an end takes an element of this size there. */
  static void makeRoom(NodeDeque nodes, End end, int size, NodeLimit limit) {
    int index = nodes.indexAt(end);
    Node node = nodes.get(index);
    if (!limit.allowsAdding(node, size, 1)
        || (node instanceof RoomyNode roomy && roomy.room(end) < size)) {
      if (node.count > 0 && limit.allows(2 * ((long) node.bytes() + size), node.count + 1)) {
        nodes.set(index, widened(nodes, node, end, size, limit));
      } else {
        Node added = new RoomyNode(size, nodes.owner());
        nodes.replace(index, index + 1, beside(nodes, node, end, added));
      }
    }
  }

  /** The room is a multiple of the element's size, so that more of its like fill it exactly. */
  private static Node widened(NodeDeque nodes, Node node, End end, int size, NodeLimit limit) {
    long wanted = Math.min(nodes.elementBytes() / 4, limit.bytes() - node.bytes());
    int room = size * (int) Math.max(1, Math.min(wanted / size, limit.count() - node.count));
    // A list's only node may be pushed at both ends in turn.
    int otherRoom = 0;
    if (nodes.count() == 1 && node instanceof RoomyNode roomy) {
      otherRoom = Math.min(room, roomy.room(end == End.LEFT ? End.RIGHT : End.LEFT));
    }
    return end == End.LEFT
        ? RoomyNode.of(node, room, otherRoom, nodes.owner())
        : RoomyNode.of(node, otherRoom, room, nodes.owner());
  }

  private static List<Node> beside(NodeDeque nodes, Node node, End side, Node added) {
    if (node.count == 0) {
      return List.of(added);
    }
    Node old = tight(nodes, node);
    return side == End.LEFT ? List.of(added, old) : List.of(old, added);
  }

  /** The node, or a copy if it is packed or has much room. */
  private static Node tight(NodeDeque nodes, Node node) {
    return node instanceof RoomyNode && spare(node) <= node.bytes() / 4
        ? node
        : RoomyNode.of(node, 0, 0, nodes.owner());
  }

  private static int spare(Node node) {
    return node.array.length - node.bytes();
  }

  /** Tidies up after the nodes from one index up to another have shrunk or been split. */
  static void compact(NodeDeque nodes, int from, int to, NodeLimit limit) {
    if (nodes.get(0) instanceof PackedNode) {
      return;
    }
    int start = Math.max(0, from - 1);
    int end = Math.min(nodes.count(), to + 1);
    List<Node> compacted = new ArrayList<>();
    List<Node> run = new ArrayList<>();
    int bytes = 0;
    int count = 0;
    for (int i = start; i < end; i++) {
      Node node = nodes.get(i);
      if (node.count > 0) {
        if (count > 0 && !limit.allowsAdding(node, bytes, count)) {
          compacted.add(merged(nodes, run, bytes));
          run.clear();
          bytes = 0;
          count = 0;
        }
        run.add(node);
        bytes += node.bytes();
        count += node.count;
      }
    }
    if (count > 0) {
      compacted.add(merged(nodes, run, bytes));
    }
    nodes.replace(start, end, compacted);
    settle(nodes, limit);
  }

  private static Node merged(NodeDeque nodes, List<Node> run, int bytes) {
    if (run.size() == 1) {
      return tight(nodes, run.get(0));
    }
    Node merged = new RoomyNode(bytes, nodes.owner());
    run.forEach(merged::append);
    return merged;
  }

  /**
   * Packs a list that has become small, or trims an end with more room than the list has content.
   * Both wait until the list is well below the size at which it grew, so no size makes it flap.
   */
  static void settle(NodeDeque nodes, NodeLimit limit) {
    if (nodes.elementBytes() > PackedNode.MAX_BYTES / 2 || nodes.elements() > limit.count() / 2) {
      trim(nodes, 0);
      trim(nodes, nodes.count() - 1);
    } else if (nodes.count() == 0 || nodes.get(0) instanceof RoomyNode) {
      Node packed = new PackedNode();
      for (int i = 0; i < nodes.count(); i++) {
        packed.append(nodes.get(i));
      }
      nodes.replace(0, nodes.count(), List.of(packed));
    }
  }

  private static void trim(NodeDeque nodes, int index) {
    if (nodes.get(index) instanceof RoomyNode node && spare(node) > nodes.elementBytes()) {
      nodes.set(index, tight(nodes, node));
    }
  }
}
