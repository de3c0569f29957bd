package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.structure.Sizes;
import java.util.Arrays;

/**
 * A node of a {@link SharedTree}: sorted keys, each with a value or with the child that it starts.
 */
final class TreeNode<K extends Comparable<K>> {
  static final int CAPACITY = 32;

  private static final int OBJECT_BYTES = 32;

  final boolean leaf;
  private final Owner owner;

  /** Keys and what they map to, in turn. */
  private Object[] slots;

  int size;

  private TreeNode(boolean leaf, Owner owner, Object[] slots, int size) {
    this.leaf = leaf;
    this.owner = owner;
    this.slots = slots;
    this.size = size;
  }

  static <K extends Comparable<K>> TreeNode<K> create(boolean leaf, int room, Owner owner) {
    TreeNode<K> node = new TreeNode<>(leaf, owner, new Object[2 * room], 0);
    owner.bytes += node.memory();
    return node;
  }

  /** This node if it is the writer's own, or else a copy that is. */
  TreeNode<K> ownedBy(Owner writer) {
    return writer == owner ? this : new TreeNode<>(leaf, writer, slots.clone(), size);
  }

  @SuppressWarnings("unchecked") // Even slots hold keys.
  K key(int index) {
    return (K) slots[2 * index];
  }

  Object value(int index) {
    return slots[2 * index + 1];
  }

  @SuppressWarnings("unchecked") // The values of an inner node are nodes.
  TreeNode<K> child(int index) {
    return (TreeNode<K>) value(index);
  }

  /** The index of the greatest key that is not above this one, or -1. */
  int floor(K key) {
    int high = size - 1;
    if (key(high).compareTo(key) <= 0) {
      return high;
    }
    int low = 0;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (key(middle).compareTo(key) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  void set(int index, K key, Object value) {
    slots[2 * index] = key;
    slots[2 * index + 1] = value;
  }

  void insert(int index, K key, Object value) {
    makeRoom(size + 1);
    System.arraycopy(slots, 2 * index, slots, 2 * index + 2, 2 * (size - index));
    set(index, key, value);
    size++;
  }

  void remove(int index) {
    System.arraycopy(slots, 2 * index + 2, slots, 2 * index, 2 * (size - index - 1));
    truncate(size - 1);
  }

  /** Adds another node's keys from an index on, leaving that node as it is. */
  void append(TreeNode<K> source, int from) {
    int count = source.size - from;
    makeRoom(size + count);
    System.arraycopy(source.slots, 2 * from, slots, 2 * size, 2 * count);
    size += count;
  }

  void truncate(int newSize) {
    Arrays.fill(slots, 2 * newSize, 2 * size, null);
    size = newSize;
  }

  private void makeRoom(int needed) {
    if (2 * needed > slots.length) {
      owner.bytes -= memory();
      slots = Arrays.copyOf(slots, 2 * Math.min(CAPACITY, 2 * needed));
      owner.bytes += memory();
    }
  }

  long memory() {
    return OBJECT_BYTES + Sizes.array(slots.length, Sizes.REFERENCE);
  }
}
