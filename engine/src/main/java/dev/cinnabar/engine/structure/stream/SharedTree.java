package dev.cinnabar.engine.structure.stream;

import static dev.cinnabar.engine.structure.stream.Invariants.require;
import static dev.cinnabar.engine.structure.stream.TreeNode.CAPACITY;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map that is copied in constant time, and read and changed in O(log n).
 *
 * <p>It is a B+tree whose inner nodes hold the least key of each child. Copies share their nodes. A
 * write names its {@link Owner}, and first copies the nodes on its path that someone else made. Ids
 * mostly arrive in order, so a split at the right edge leaves the old node full. Neighbours merge
 * once half a node would hold both, which keeps memory in step with the size.
 */
final class SharedTree<K extends Comparable<K>, V> implements Iterable<V> {
  static final int OBJECT_BYTES = 24;

  private @Nullable TreeNode<K> root;
  private int size;

  /** From now on, neither tree may be changed by an owner that has changed this one before. */
  SharedTree<K, V> copy() {
    SharedTree<K, V> copy = new SharedTree<>();
    copy.root = root;
    copy.size = size;
    return copy;
  }

  int size() {
    return size;
  }

  @Nullable V get(K key) {
    TreeNode<K> leaf = leafAtOrBefore(key);
    if (leaf == null) {
      return null;
    }
    int at = leaf.floor(key);
    return leaf.key(at).compareTo(key) == 0 ? value(leaf, at) : null;
  }

  /** The value of the greatest key that is not above this one. */
  @Nullable V floor(K key) {
    TreeNode<K> leaf = leafAtOrBefore(key);
    return leaf == null ? null : value(leaf, leaf.floor(key));
  }

  /** The value of the least key above this one. */
  @Nullable V higher(K key) {
    TreeNode<K> leaf = leafAfter(key);
    return leaf == null ? null : value(leaf, leaf.floor(key) + 1);
  }

  @Nullable V first() {
    return root == null ? null : value(firstLeaf(root), 0);
  }

  @Override
  public Iterator<V> iterator() {
    return new Walk(root == null ? null : firstLeaf(root), 0);
  }

  /** The values from a key on. The tree must not change meanwhile. */
  Iterable<V> from(K key) {
    return () -> {
      TreeNode<K> leaf = leafAtOrBefore(key);
      if (leaf == null) {
        return iterator();
      }
      int at = leaf.floor(key);
      return new Walk(leaf, leaf.key(at).compareTo(key) == 0 ? at : at + 1);
    };
  }

  void put(K key, V value, Owner owner) {
    if (root == null) {
      root = TreeNode.create(true, 2, owner);
      root.insert(0, key, value);
      size = 1;
      return;
    }
    TreeNode<K> top = root.ownedBy(owner);
    TreeNode<K> sibling = put(top, key, value, true, owner);
    root = top;
    if (sibling != null) {
      root = TreeNode.create(false, 2, owner);
      root.insert(0, top.key(0), top);
      root.insert(1, sibling.key(0), sibling);
    }
  }

  /** Gives the node's new right neighbour if it had to split. */
  private @Nullable TreeNode<K> put(TreeNode<K> node, K key, V value, boolean atEdge, Owner owner) {
    int at = node.floor(key);
    if (node.leaf) {
      if (at >= 0 && node.key(at).compareTo(key) == 0) {
        node.set(at, key, value);
        return null;
      }
      size++;
      return insert(node, at + 1, key, value, atEdge, owner);
    }
    at = Math.max(at, 0);
    TreeNode<K> child = node.child(at).ownedBy(owner);
    TreeNode<K> sibling = put(child, key, value, atEdge && at == node.size - 1, owner);
    node.set(at, child.key(0), child);
    return sibling == null ? null : insert(node, at + 1, sibling.key(0), sibling, atEdge, owner);
  }

  private @Nullable TreeNode<K> insert(
      TreeNode<K> node, int at, K key, Object value, boolean atEdge, Owner owner) {
    if (node.size < CAPACITY) {
      node.insert(at, key, value);
      return null;
    }
    int kept = atEdge && at == CAPACITY ? CAPACITY : CAPACITY / 2;
    TreeNode<K> sibling = TreeNode.create(node.leaf, CAPACITY, owner);
    sibling.append(node, kept);
    node.truncate(kept);
    if (at < kept) {
      node.insert(at, key, value);
    } else {
      sibling.insert(at - kept, key, value);
    }
    return sibling;
  }

  /** Gives the value that the key had. */
  @Nullable V remove(K key, Owner owner) {
    V old = get(key);
    if (root == null || old == null) {
      return null;
    }
    TreeNode<K> top = root.ownedBy(owner);
    remove(top, key, owner);
    size--;
    while (!top.leaf && top.size == 1) {
      owner.bytes -= top.memory();
      top = top.child(0);
    }
    root = top;
    if (size == 0) {
      owner.bytes -= top.memory();
      root = null;
    }
    return old;
  }

  private void remove(TreeNode<K> node, K key, Owner owner) {
    int at = node.floor(key);
    if (node.leaf) {
      node.remove(at);
      return;
    }
    TreeNode<K> child = node.child(at).ownedBy(owner);
    remove(child, key, owner);
    if (child.size == 0) {
      owner.bytes -= child.memory();
      node.remove(at);
    } else {
      node.set(at, child.key(0), child);
      mergeIfSparse(node, at, owner);
    }
    mergeIfSparse(node, at - 1, owner);
  }

  private void mergeIfSparse(TreeNode<K> parent, int left, Owner owner) {
    if (left < 0 || left + 1 >= parent.size) {
      return;
    }
    TreeNode<K> right = parent.child(left + 1);
    if (parent.child(left).size + right.size <= CAPACITY / 2) {
      TreeNode<K> merged = parent.child(left).ownedBy(owner);
      merged.append(right, 0);
      parent.set(left, merged.key(0), merged);
      parent.remove(left + 1);
      owner.bytes -= right.memory();
    }
  }

  private @Nullable TreeNode<K> leafAtOrBefore(K key) {
    TreeNode<K> node = root;
    if (node == null || node.key(0).compareTo(key) > 0) {
      return null;
    }
    while (!node.leaf) {
      node = node.child(node.floor(key));
    }
    return node;
  }

  /** The leaf that holds the least key above this one. */
  private @Nullable TreeNode<K> leafAfter(K key) {
    TreeNode<K> nearest = null;
    TreeNode<K> node = root;
    while (node != null) {
      int at = node.floor(key);
      if (at + 1 < node.size) {
        nearest = node.leaf ? node : node.child(at + 1);
      }
      node = node.leaf || at < 0 ? null : node.child(at);
    }
    return nearest == null ? null : firstLeaf(nearest);
  }

  private TreeNode<K> firstLeaf(TreeNode<K> top) {
    TreeNode<K> node = top;
    while (!node.leaf) {
      node = node.child(0);
    }
    return node;
  }

  @SuppressWarnings("unchecked") // Leaves hold what put was given.
  private V value(TreeNode<K> leaf, int index) {
    return (V) leaf.value(index);
  }

  /** The heap that the nodes take, found by visiting them. */
  long measureNodes() {
    return root == null ? 0 : measure(root);
  }

  private long measure(TreeNode<K> node) {
    long bytes = node.memory();
    for (int i = 0; !node.leaf && i < node.size; i++) {
      bytes += measure(node.child(i));
    }
    return bytes;
  }

  void checkInvariants() {
    require(size == (root == null ? 0 : check(root)), "a tree knows its size");
  }

  private int check(TreeNode<K> node) {
    require(node.size > 0, "no node is empty");
    int count = 0;
    for (int i = 0; i < node.size; i++) {
      require(i == 0 || node.key(i - 1).compareTo(node.key(i)) < 0, "keys ascend");
      require(node.leaf || node.key(i).equals(node.child(i).key(0)), "a key starts its child");
      require(get(node.key(i)) != null, "a search finds each key");
      count += node.leaf ? 1 : check(node.child(i));
    }
    return count;
  }

  private final class Walk implements Iterator<V> {
    private @Nullable TreeNode<K> leaf;
    private int index;

    Walk(@Nullable TreeNode<K> leaf, int index) {
      this.leaf = leaf;
      this.index = index;
    }

    @Override
    public boolean hasNext() {
      if (leaf != null && index == leaf.size) {
        leaf = leafAfter(leaf.key(index - 1));
        index = 0;
      }
      return leaf != null;
    }

    @Override
    public V next() {
      if (!hasNext() || leaf == null) {
        throw new NoSuchElementException();
      }
      return value(leaf, index++);
    }
  }
}
