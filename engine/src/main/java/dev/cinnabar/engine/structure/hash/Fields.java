package dev.cinnabar.engine.structure.hash;

import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One way to store a hash's fields. {@link HashValue} says what the operations promise. */
sealed interface Fields permits PackedFields, TableFields {
  int size();

  @Nullable Field get(byte[] name);

  boolean put(byte[] name, byte[] value, boolean keepDeadline);

  boolean remove(byte[] name);

  Field random(RandomGenerator random);

  long scan(long cursor, long count, Consumer<Field> action);

  Fields copy();

  long memory();
}
