package dev.cinnabar.engine.structure.zset;

import static dev.cinnabar.engine.structure.zset.Members.check;
import static dev.cinnabar.engine.structure.zset.Node.CAPACITY;

import dev.cinnabar.engine.structure.Arena;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Keeps {@link Scored} entries in the order of their scores, then of their members' bytes.
 *
 * <p>It is a B+tree whose branches count the members under each child, so a rank is the sum of what
 * lies left of one path from the root: O(log n), with four {@link Node}s on that path for a million
 * members. Every node but the root is at least a quarter full. An insert splits the full nodes on
 * its way down, and a removal refills the sparse ones on its way back up.
 *
 * <p>Nodes know entries by their addresses in the table's arena. References would cost the
 * collector a pause for each leaf that is changed or copied.
 *
 * <p>A {@link #copy} shares all nodes, and each side copies those on the path of a write. Links
 * between leaves would spread that to the whole tree, so a cursor finds its next leaf from above.
 */
final class RankTree {
  private static final int OBJECT_BYTES = 48;
  private static final int MIN_COUNT = CAPACITY / 4;
  private static final int ROOMY_COUNT = CAPACITY - MIN_COUNT;

  /** Only nodes that carry this token may be changed. */
  private Object owner = new Object();

  private final Arena arena;
  private Node root;
  private long nodeBytes;

  @SuppressWarnings("unused") // Written only so that the loads are made.
  private int sink;

  /** A tree of entries that are in order, built in linear time. */
  RankTree(Arena arena, int size, IntFunction<Entry> byRank) {
    this.arena = arena;
    Node[] level = level(size, true, (leaf, i) -> append(leaf, byRank.apply(i)));
    while (level.length > 1) {
      Node[] below = level;
      level =
          level(
              below.length, false, (branch, i) -> branch.setChild(arena, branch.count++, below[i]));
    }
    root = level[0];
  }

  private static void append(Node leaf, Entry entry) {
    leaf.setEntry(leaf.count++, entry.score(), entry);
  }

  private RankTree(RankTree original, Arena arena) {
    this.arena = arena;
    root = original.root;
    nodeBytes = original.nodeBytes;
  }

  /** Spreads slots evenly over as few nodes as can hold them. */
  private Node[] level(int slots, boolean leaves, ObjIntConsumer<Node> append) {
    Node[] nodes = new Node[Math.max(1, (slots + CAPACITY - 1) / CAPACITY)];
    int slot = 0;
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = counted(i == 0 ? new Node(owner, leaves) : nodes[i - 1].sibling(owner));
      for (long end = (i + 1L) * slots / nodes.length; slot < end; slot++) {
        append.accept(nodes[i], slot);
      }
      nodes[i].sharpenHints(arena);
    }
    return nodes;
  }

  /** A copy for the copy of the table, whose arena it is given. */
  RankTree copy(Arena copiedArena) {
    owner = new Object();
    return new RankTree(this, copiedArena);
  }

  /** The heap that the nodes take, without the entries. */
  long memory() {
    return OBJECT_BYTES + nodeBytes;
  }

  int countBelow(double score, byte[] member) {
    int rank = 0;
    Node node = root;
    while (!node.isLeaf()) {
      int slot = Math.max(0, node.countBelow(arena, score, member, 0, member.length) - 1);
      rank += node.membersBefore(slot);
      node = node.children[slot];
    }
    return rank + node.countBelow(arena, score, member, 0, member.length);
  }

  /** The rank of an entry that is in the tree. */
  int rankOf(Entry entry) {
    double score = entry.score();
    int rank = 0;
    Node node = root;
    while (!node.isLeaf()) {
      int slot = slotAbove(node, score, entry);
      rank += node.membersBefore(slot);
      node = node.children[slot];
    }
    return rank + node.slotOf(entry);
  }

  /** The slot of the child under which an entry of the tree lies. */
  private int slotAbove(Node branch, double score, Entry entry) {
    int below = branch.countBelow(arena, score, entry);
    return below < branch.count && branch.holds(below, entry) ? below : below - 1;
  }

  /** Loads the paths to two scores side by side, so that their waits for memory overlap. */
  void touch(double score, double otherScore) {
    Node node = root;
    Node other = root;
    while (!node.isLeaf()) {
      node = node.children[Math.max(0, node.countLowerScores(score) - 1)];
      other = other.children[Math.max(0, other.countLowerScores(otherScore) - 1)];
    }
    sink = node.countLowerScores(score) + other.countLowerScores(otherScore);
  }

  /** Follows an entry that the table has moved. */
  void moved(int from, int to) {
    Entry entry = new Entry(arena.chunk(from), from);
    double score = entry.score();
    root = writable(root);
    Node node = root;
    while (!node.isLeaf()) {
      int slot = slotAbove(node, score, entry);
      if (node.holds(slot, entry)) {
        node.readdress(slot, to);
      }
      node = writableChild(node, slot);
    }
    node.readdress(node.slotOf(entry), to);
  }

  MemberCursor cursor(int from, int count, boolean reverse) {
    return new TreeCursor(arena, root, from, count, reverse);
  }

  void insert(Entry entry) {
    double score = entry.score();
    root = writable(root);
    if (root.count == CAPACITY) {
      Node top = counted(new Node(owner, false));
      top.setChild(arena, top.count++, root);
      root = top;
    }
    Node node = root;
    while (!node.isLeaf()) {
      node = descendToInsert(node, score, entry);
    }
    int slot = node.countBelow(arena, score, entry);
    node.open(slot, 1);
    node.setEntry(slot, score, entry);
  }

  /** Counts the entry in a branch that has room, and gives the child, which has room too. */
  private Node descendToInsert(Node branch, double score, Entry entry) {
    int below = branch.countBelow(arena, score, entry);
    int slot = Math.max(0, below - 1);
    Node child = writableChild(branch, slot);
    if (child.count == CAPACITY) {
      split(branch, slot, child.countBelow(arena, score, entry));
      return descendToInsert(branch, score, entry);
    }
    branch.sizes[slot]++;
    if (below == 0) {
      branch.setEntry(0, score, entry);
    }
    return child;
  }

  /** Scores that only rise or fall, such as times, never come back to fill the other half. */
  private void split(Node branch, int slot, int slotsBelowNewcomer) {
    int kept = CAPACITY / 2;
    if (slotsBelowNewcomer == CAPACITY) {
      kept = ROOMY_COUNT;
    } else if (slotsBelowNewcomer == 0) {
      kept = MIN_COUNT;
    }
    Node left = branch.children[slot];
    Node right = counted(left.sibling(owner));
    left.shareWith(arena, right, kept);
    branch.open(slot + 1, 1);
    branch.setChild(arena, slot, left);
    branch.setChild(arena, slot + 1, right);
  }

  /** Removes an entry that is in the tree. */
  void remove(Entry entry) {
    root = writable(root);
    remove(root, entry.score(), entry);
    dropIdleRoot();
  }

  private void remove(Node node, double score, Entry entry) {
    if (node.isLeaf()) {
      node.close(node.slotOf(entry), 1);
      return;
    }
    int slot = slotAbove(node, score, entry);
    remove(writableChild(node, slot), score, entry);
    mend(node, slot, 1, node.holds(slot, entry));
  }

  /** Removes a run of ranks, with one descent for each leaf that it covers. */
  void remove(int from, int count) {
    int rest = count;
    while (rest > 0) {
      root = writable(root);
      rest -= removeFromOneLeaf(root, from, rest);
      dropIdleRoot();
    }
  }

  private int removeFromOneLeaf(Node node, int from, int count) {
    if (node.isLeaf()) {
      int removed = Math.min(count, node.count - from);
      node.close(from, removed);
      return removed;
    }
    int slot = 0;
    int rank = from;
    while (rank >= node.sizes[slot]) {
      rank -= node.sizes[slot++];
    }
    int removed = removeFromOneLeaf(writableChild(node, slot), rank, count);
    mend(node, slot, removed, rank == 0);
    return removed;
  }

  /** Brings a branch up to date with a child that has lost members. */
  private void mend(Node branch, int slot, int removed, boolean lostFirst) {
    Node child = branch.children[slot];
    branch.sizes[slot] -= removed;
    if (child.count == 0) {
      dropChild(branch, slot);
    } else if (child.count < MIN_COUNT) {
      evenOut(branch, Math.max(0, slot - 1));
    } else if (lostFirst) {
      branch.setEntry(slot, child.scores[0], child.entry(arena, 0));
    }
  }

  private void dropIdleRoot() {
    if (!root.isLeaf() && root.count == 1) {
      nodeBytes -= root.memory();
      root = root.children[0];
    }
  }

  /** Merges a child with the next, or levels them if the result would soon split again. */
  private void evenOut(Node branch, int slot) {
    Node left = writableChild(branch, slot);
    Node right = writableChild(branch, slot + 1);
    int total = left.count + right.count;
    left.shareWith(arena, right, total <= ROOMY_COUNT ? total : total / 2);
    branch.setChild(arena, slot, left);
    if (right.count == 0) {
      dropChild(branch, slot + 1);
    } else {
      branch.setChild(arena, slot + 1, right);
    }
  }

  private void dropChild(Node branch, int slot) {
    nodeBytes -= branch.children[slot].memory();
    branch.close(slot, 1);
  }

  private Node counted(Node node) {
    nodeBytes += node.memory();
    return node;
  }

  private Node writable(Node node) {
    return node.owner == owner ? node : node.copyFor(owner);
  }

  private Node writableChild(Node branch, int slot) {
    if (branch.children[slot].owner != owner) {
      branch.children[slot] = branch.children[slot].copyFor(owner);
    }
    return branch.children[slot];
  }

  /** Gives the number of members. */
  int checkInvariants() {
    check(checkUnder(root) == nodeBytes, "the nodes take the memory that is accounted");
    return root.membersBefore(root.count);
  }

  private long checkUnder(Node node) {
    long bytes = node.memory();
    for (int slot = node.count; slot < CAPACITY; slot++) {
      check(node.scores[slot] == Double.POSITIVE_INFINITY, "unused scores are infinite");
    }
    for (int slot = 0; slot < node.count; slot++) {
      check(node.scores[slot] == node.entry(arena, slot).score(), "scores are the entries'");
      check(node.hasRightHint(arena, slot), "hints follow the stem");
      if (!node.isLeaf()) {
        Node child = node.children[slot];
        check(child.count >= MIN_COUNT, "nodes are a quarter full");
        check(child.holds(0, node.entry(arena, slot)), "a branch has its children's first entries");
        check(child.membersBefore(child.count) == node.sizes[slot], "sizes add up");
        bytes += checkUnder(child);
      }
    }
    return bytes;
  }
}
