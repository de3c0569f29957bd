package dev.cinnabar.engine.structure;

import java.util.random.RandomGenerator;

/** When values leave their compact forms, by Redis's settings, and where tables get their seeds. */
public final class Layout {
  public long hashMaxEntries = 512;
  public long hashMaxValue = 64;
  public long setMaxIntegers = 512;
  public long setMaxEntries = 128;
  public long setMaxValue = 64;
  public long sortedSetMaxEntries = 128;
  public long sortedSetMaxValue = 64;

  /** Elements in a node if positive; -1 to -5 stand for 4 KB to 64 KB. */
  public long listNodeSize = -2;

  public long streamNodeMaxEntries = 100;
  public long streamNodeMaxBytes = 4096;
  public long hyperLogLogSparseMaxBytes = 3000;
  public long stringMaxBytes = 512L << 20;

  private final RandomGenerator random;

  public Layout(RandomGenerator random) {
    this.random = random;
  }

  public <E> HashTable<E> newTable() {
    return newTable(0);
  }

  public <E> HashTable<E> newTable(int expectedSize) {
    return new HashTable<>(random.nextLong(), expectedSize);
  }
}
