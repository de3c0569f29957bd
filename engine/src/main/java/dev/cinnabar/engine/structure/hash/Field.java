package dev.cinnabar.engine.structure.hash;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import org.jspecify.annotations.Nullable;

/**
 * A view of one field of a hash, good until the hash changes. Both forms of a hash keep a field as
 * its {@link Prefixed} name followed by its prefixed value.
 */
public final class Field {
  private final byte[] array;
  private final int nameAt;
  private final int valueAt;
  private final long deadline;

  Field(byte[] array, int nameAt, long deadline) {
    this.array = array;
    this.nameAt = nameAt;
    this.valueAt = Prefixed.end(array, nameAt);
    this.deadline = deadline;
  }

  /** The array that holds both the name and the value. It is only lent. */
  public byte[] array() {
    return array;
  }

  public int nameOffset() {
    return Prefixed.offset(array, nameAt);
  }

  public int nameLength() {
    return Prefixed.length(array, nameAt);
  }

  public int valueOffset() {
    return Prefixed.offset(array, valueAt);
  }

  public int valueLength() {
    return Prefixed.length(array, valueAt);
  }

  /** A copy of the name. */
  public byte[] name() {
    return Prefixed.copy(array, nameAt);
  }

  /** A copy of the value. */
  public byte[] value() {
    return Prefixed.copy(array, valueAt);
  }

  /** Unix milliseconds, or {@link HashTable#NO_DEADLINE}. */
  public long deadline() {
    return deadline;
  }

  /** Whether both are views of the same stored field. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field field && array == field.array && nameAt == field.nameAt;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(array) + nameAt;
  }
}
