package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Prefixed;

/** Walks members of a sorted set, which must not change meanwhile. It starts before the first. */
public abstract class MemberCursor {
  /** Whether few members will be read, so that it does not pay to fetch them ahead. */
  boolean skims;

  MemberCursor() {}

  /** Moves to the next member. Once this is false, the cursor is spent. */
  public abstract boolean next();

  public abstract double score();

  /** The array that holds the member from {@link #offset}, until the set changes. */
  public abstract byte[] array();

  /** Where in the array the {@link Prefixed} member is. Asking does not read it. */
  public abstract int start();

  public final int offset() {
    return Prefixed.offset(array(), start());
  }

  public final int length() {
    return Prefixed.length(array(), start());
  }

  /** Shows all the members that are left, faster than {@link #next} can. */
  public void forEach(SortedSetValue.Visitor visitor) {
    while (next()) {
      visitor.visit(array(), offset(), length(), score());
    }
  }

  /** A copy of the member. */
  public final byte[] member() {
    return Prefixed.copy(array(), start());
  }
}
