package dev.cinnabar.engine.structure.set;

/**
 * Walks a set in the order of its cursor, 64 members at a time, to look them up in other sets. The
 * members of a batch are the bits of a long, lowest first.
 */
interface Batches {
  /** Moves on to so many more members, which the set must have. */
  void next(int count);

  /** Those of some members of this batch that another set has. */
  long presentIn(Members other, long sought);
}
