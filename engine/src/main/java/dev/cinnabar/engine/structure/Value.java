package dev.cinnabar.engine.structure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a key holds.
 *
 * <p>A snapshot reads values from its own thread without a lock, while commands read them too. So
 * reading keeps no cursor or cache in a value, and a write goes to a {@link #copy}.
 */
public abstract class Value {
  /** What {@link #nextDeadline} gives when no part expires. */
  public static final long NEVER = Long.MAX_VALUE;

  public abstract Kind kind();

  /** Redis's name for the form that this value would have there. */
  public abstract String encoding(Layout layout);

  /** The bytes of heap that this value takes, known in constant time. */
  public abstract long memory();

  /** Whether the key should go. Strings and streams stay when they hold nothing. */
  public abstract boolean isEmpty();

  /**
   * An equal value. Neither sees the other's later changes. A large collection shares its nodes
   * with the copy, and each side copies a node before it first changes it.
   */
  public abstract Value copy();

  /**
   * The bytes that are all of this value, or null if it has outgrown that form. The keyspace keeps
   * only these bytes, in one array with the key, and unpacks them for each command.
   */
  public abstract @Nullable Region packed();

  /** The table in which a large collection finds a member, for a {@link Prefetcher}. */
  public @Nullable HashTable<?> memberTable() {
    return null;
  }

  /** No part of this value, such as a hash's field, expires before this time. */
  public long nextDeadline() {
    return NEVER;
  }

  /** Removes the parts that are due, stopping once it has {@code limit}, and names them. */
  public List<byte[]> removeDue(long now, int limit) {
    return List.of();
  }
}
