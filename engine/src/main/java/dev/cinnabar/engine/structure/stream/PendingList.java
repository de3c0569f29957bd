package dev.cinnabar.engine.structure.stream;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The pending entries of a group or of a consumer, in id order. Only the group changes them. */
public final class PendingList implements Iterable<PendingEntry> {
  static final int EMPTY_BYTES = 16 + SharedTree.OBJECT_BYTES;

  final SharedTree<StreamId, PendingEntry> tree;

  PendingList(SharedTree<StreamId, PendingEntry> tree) {
    this.tree = tree;
  }

  public int size() {
    return tree.size();
  }

  public @Nullable PendingEntry get(StreamId id) {
    return tree.get(id);
  }

  public @Nullable PendingEntry first() {
    return tree.first();
  }

  public @Nullable PendingEntry last() {
    return tree.floor(StreamId.MAX);
  }

  /** The entries at and after an id. The list must not change meanwhile. */
  public Iterable<PendingEntry> from(StreamId id) {
    return tree.from(id);
  }

  @Override
  public Iterator<PendingEntry> iterator() {
    return tree.iterator();
  }
}
