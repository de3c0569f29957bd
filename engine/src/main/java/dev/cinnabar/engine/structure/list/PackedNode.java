package dev.cinnabar.engine.structure.list;

import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;

/** The only node of a small list. Its region holds the count, then the elements. */
final class PackedNode extends Node {
  /** Up to this size it fits in one array with its key, and moving all its bytes costs little. */
  static final int MAX_BYTES = 1000;

  private static final int OBJECT_BYTES = 32;

  final Region region;

  PackedNode() {
    this(Region.of(new byte[Integer.BYTES]));
  }

  PackedNode(Region region) {
    super(
        region.array(),
        region.start() + Integer.BYTES,
        region.end(),
        Bytes.getInt(region.array(), region.start()));
    this.region = region;
  }

  @Override
  int splice(int at, int removed, int gap, int countChange) {
    region.splice(at, removed, gap);
    array = region.array();
    tail = region.end();
    count += countChange;
    Bytes.putInt(array, region.start(), count);
    return at;
  }

  @Override
  long memory() {
    return OBJECT_BYTES + region.memory();
  }
}
