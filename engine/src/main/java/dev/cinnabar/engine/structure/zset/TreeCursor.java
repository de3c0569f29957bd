package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Arena;

/** Walks a run of a {@link RankTree}'s ranks. It reads an entry only if asked for the member. */
final class TreeCursor extends MemberCursor {
  private final Arena arena;
  private final Node root;
  private final int step;
  private int remaining;
  private int rank;
  private Node leaf;
  private int slot = -1;

  TreeCursor(Arena arena, Node root, int from, int count, boolean reverse) {
    this.arena = arena;
    this.root = root;
    leaf = root;
    step = reverse ? -1 : 1;
    remaining = count;
    rank = reverse ? from + count - 1 : from;
  }

  @Override
  public boolean next() {
    if (remaining == 0) {
      return false;
    }
    if (slot < 0 || slot == leaf.count) {
      descend();
    }
    Entry entry = leaf.entry(arena, slot);
    array = entry.array();
    at = entry.start();
    score = leaf.scores[slot];
    slot += step;
    rank += step;
    remaining--;
    return true;
  }

  private void descend() {
    Node node = root;
    int rest = rank;
    while (!node.isLeaf()) {
      int child = 0;
      while (rest >= node.sizes[child]) {
        rest -= node.sizes[child++];
      }
      node = node.children[child];
    }
    leaf = node;
    slot = rest;
  }
}
