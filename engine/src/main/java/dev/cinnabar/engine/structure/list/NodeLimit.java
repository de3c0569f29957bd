package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Layout;

/** The most that a node holds, by {@code list-max-listpack-size}. One element always fits. */
record NodeLimit(int bytes, int count) {
  private static final int SMALLEST_BYTES = 4096;
  private static final int LARGEST_LEVEL = 5;
  private static final int BYTES_WHEN_COUNTING = 8192;

  static NodeLimit of(Layout layout) {
    long size = layout.listNodeSize;
    return new NodeLimit(
        size < 0 ? SMALLEST_BYTES << (Math.min(-size, LARGEST_LEVEL) - 1) : BYTES_WHEN_COUNTING,
        size < 0 ? Integer.MAX_VALUE : (int) Math.max(1, size));
  }

  boolean allows(long totalBytes, int totalCount) {
    return totalBytes <= bytes && totalCount <= count;
  }

  /** Whether a node may take this much more. */
  boolean allowsAdding(Node node, int moreBytes, int moreCount) {
    long totalBytes = (long) node.bytes() + moreBytes;
    return allows(totalBytes, node.count + moreCount)
        && (totalBytes <= PackedNode.MAX_BYTES || node instanceof RoomyNode);
  }
}
