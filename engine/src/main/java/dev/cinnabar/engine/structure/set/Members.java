package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Region;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One way to store a set's members. {@link SetValue} says what the operations promise. */
sealed interface Members permits IntegerMembers, PackedMembers, TableMembers {
  int size();

  boolean contains(byte[] member, int offset, int length);

  /** The member must be one that this form can hold. */
  boolean add(byte[] member, int offset, int length);

  boolean remove(byte[] member);

  byte[] random(RandomGenerator random);

  MemberCursor scan(long cursor, long count);

  default Batches batches() {
    return new LentBatches(this);
  }

  String encoding();

  @Nullable Region packed();

  Members copy();

  long memory();
}
