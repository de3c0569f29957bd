package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.ByteSink;

/** A walk from one end of a list towards the other. A change to the list outdates it. */
public final class ListCursor {
  private final NodeDeque nodes;
  private final End from;
  private Node node;
  private int nodeIndex;

  /** The position between the elements that have been passed and the others. */
  private int boundary;

  private int current;

  /** Finds its place from whichever end is nearer, a node at a time. */
  ListCursor(NodeDeque nodes, End from, int skipped) {
    this.nodes = nodes;
    this.from = from;
    int before = from == End.LEFT ? skipped : nodes.elements() - skipped;
    int after = nodes.elements() - before;
    End nearer = before <= after ? End.LEFT : End.RIGHT;
    int distance = Math.min(before, after);
    nodeIndex = nodes.indexAt(nearer);
    node = nodes.get(nodeIndex);
    while (distance > node.count) {
      distance -= node.count;
      enterNextNode(nearer);
    }
    boundary = node.position(nearer, distance);
  }

  /** Moves to the next element, which at the start is the first. False if there is none. */
  public boolean next() {
    boolean rightwards = from == End.LEFT;
    if (boundary == (rightwards ? node.tail : node.head)) {
      if (nodeIndex == (rightwards ? nodes.count() - 1 : 0)) {
        return false;
      }
      enterNextNode(from);
      boundary = node.edge(from);
    }
    if (rightwards) {
      current = boundary;
      boundary = node.next(boundary);
    } else {
      boundary = node.previous(boundary);
      current = boundary;
    }
    return true;
  }

  private void enterNextNode(End awayFrom) {
    nodeIndex += awayFrom == End.LEFT ? 1 : -1;
    node = nodes.get(nodeIndex);
  }

  public boolean matches(byte[] element) {
    return node.matches(current, element);
  }

  public void lend(ByteSink sink) {
    byte[] array = node.array;
    sink.accept(array, Prefixed.offset(array, current), Prefixed.length(array, current));
  }

  public byte[] get() {
    return Prefixed.copy(node.array, current);
  }

  int nodeIndex() {
    return nodeIndex;
  }

  /** The position in its node of one side of the current element. */
  int position(End side) {
    return side == End.LEFT ? current : node.next(current);
  }
}
