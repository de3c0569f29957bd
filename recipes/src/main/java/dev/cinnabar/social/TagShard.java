package dev.cinnabar.social;

import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;

/**
 * The index of the items of one shard. Items get numbers, and each tag has a compressed bitmap of
 * them. As that lies in the items' own slot, both directions change in one atomic step.
 */
record TagShard(Shard shard) {
  /** A hash from numbers to items. */
  Key names() {
    return shard.common("names");
  }

  /** The tags that some item has, in order, and so by facet. */
  Key tagsInUse() {
    return shard.common("tags");
  }

  Key allItems() {
    return shard.common("all");
  }

  Key itemsWith(String tag) {
    return shard.common("tag").child(tag);
  }
}
