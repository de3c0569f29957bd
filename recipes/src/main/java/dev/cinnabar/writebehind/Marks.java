package dev.cinnabar.writebehind;

import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;

/** The keys of one shard's changes that wait, which {@code mark.lua} describes. */
final class Marks {
  private Marks() {}

  static Key line(Shard shard) {
    return shard.common("unwritten");
  }

  static Key states(Shard shard) {
    return shard.common("unwritten-states");
  }
}
