package dev.cinnabar.engine.structure.zset;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.structure.Arena;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import org.jspecify.annotations.Nullable;

/**
 * Where a large sorted set's {@link Scored} entry lies: at an address in its table's {@link Arena},
 * or, if it has none, in an array of its own.
 */
record Entry(byte[] array, int address) implements Comparable<Entry> {
  static Entry at(HashTable<byte[]> table, long place) {
    return new Entry(table.array(place), table.address(place));
  }

  static Entry of(Arena arena, int address, byte @Nullable [] own) {
    return new Entry(address == Arena.NONE ? requireNonNull(own) : arena.chunk(address), address);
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

  @Override
  public int compareTo(Entry other) {
    return Scored.compare(
        array, start(), other.score(), other.array, other.offset(), other.length());
  }
}
