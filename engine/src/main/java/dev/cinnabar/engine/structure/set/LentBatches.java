package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.BatchLookup;
import dev.cinnabar.engine.structure.Prefixed;
import org.jspecify.annotations.Nullable;

/** The batches of a set whose members stay where its cursor shows them. */
final class LentBatches implements Batches {
  private final MemberCursor cursor;
  private final byte[][] arrays;
  private final int[] starts;

  /** Only the first table, which sees most lookups, gets the memory for a sieve. */
  private @Nullable BatchLookup first;

  LentBatches(Members members) {
    cursor = members.scan(0, Long.MAX_VALUE);
    arrays = new byte[Math.min(Long.SIZE, members.size())][];
    starts = new int[arrays.length];
  }

  @Override
  public void next(int count) {
    for (int i = 0; i < count && cursor.next(); i++) {
      arrays[i] = cursor.array();
      starts[i] = cursor.position();
    }
  }

  @Override
  public long presentIn(Members other, long sought) {
    if (other instanceof TableMembers large) {
      return lookupIn(large).present(arrays, starts, sought);
    }
    long present = 0;
    for (long rest = sought; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      int offset = Prefixed.offset(arrays[i], starts[i]);
      if (other.contains(arrays[i], offset, Prefixed.length(arrays[i], starts[i]))) {
        present |= 1L << i;
      }
    }
    return present;
  }

  private BatchLookup lookupIn(TableMembers other) {
    if (first == null) {
      first = new BatchLookup(other.table);
    }
    return first.isFor(other.table) ? first : new BatchLookup(other.table);
  }
}
