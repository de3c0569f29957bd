package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Arena;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import org.jspecify.annotations.Nullable;

/**
 * Where a large sorted set's {@link Scored} entry lies: at an address in its table's {@link Arena},
 * or, if it has none, in an array of its own.
 */
record Entry(byte[] array, int address) {
  static Entry at(HashTable<byte[]> table, long place) {
    return new Entry(table.array(place), table.address(place));
  }

  byte @Nullable [] own() {
    return address == Arena.NONE ? array : null;
  }

  int start() {
    return Arena.start(address);
  }

  /** Where the member's bytes start. */
  int offset() {
    return Prefixed.offset(array, start());
  }

  int length() {
    return Prefixed.length(array, start());
  }

  double score() {
    return Scored.score(array, start());
  }
}
