package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Arena;

/**
 * Walks a run of a {@link RankTree}'s ranks. Neighbours' entries lie far apart, so on entering a
 * leaf it loads all that it will pass there in one tight loop, where the waits for memory overlap.
 */
final class TreeCursor extends MemberCursor {
  private final Arena arena;
  private final Node root;
  private final int step;

  /** How many members the leaves still to come have in the run, and the rank of the first. */
  private int remaining;

  private int rank;

  private Node parent;
  private int child;
  private Node leaf;
  private int slot;
  private int lastSlot;

  @SuppressWarnings("unused") // Written only so that the loads are made.
  private int sink;

  TreeCursor(Arena arena, Node root, int from, int count, boolean reverse) {
    this.arena = arena;
    this.root = root;
    step = reverse ? -1 : 1;
    remaining = count;
    rank = reverse ? from + count - 1 : from;
    // As if at the end of a parent, so that the first step descends.
    parent = root;
    child = reverse ? 0 : root.count - 1;
    leaf = root;
  }

  @Override
  public boolean next() {
    if (slot == lastSlot) {
      return enterLeaf();
    }
    slot += step;
    return true;
  }

  @Override
  public double score() {
    return leaf.scores[slot];
  }

  @Override
  public byte[] array() {
    return leaf.array(arena, slot);
  }

  @Override
  public int start() {
    return leaf.start(slot);
  }

  @Override
  public void forEach(SortedSetValue.Visitor visitor) {
    while (next()) {
      leaf.visit(arena, slot, step, Math.abs(lastSlot - slot) + 1, visitor);
      slot = lastSlot;
    }
  }

  private boolean enterLeaf() {
    if (remaining == 0) {
      return false;
    }
    child += step;
    if (child >= 0 && child < parent.count) {
      leaf = parent.children[child];
      slot = step > 0 ? 0 : leaf.count - 1;
    } else {
      descend();
    }
    int taken = Math.min(remaining, step > 0 ? leaf.count - slot : slot + 1);
    lastSlot = slot + step * (taken - 1);
    rank += step * taken;
    remaining -= taken;
    if (!skims) {
      sink = leaf.touchEntries(arena, Math.min(slot, lastSlot), taken);
    }
    return true;
  }

  private void descend() {
    Node node = root;
    int rest = rank;
    while (!node.isLeaf()) {
      int[] sizes = node.sizes;
      int under = 0;
      while (rest >= sizes[under]) {
        rest -= sizes[under++];
      }
      parent = node;
      child = under;
      node = node.children[under];
    }
    leaf = node;
    slot = rest;
  }
}
