package dev.cinnabar.engine.keyspace;

import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Value;

/** What a database holds. Flushing replaces it, and {@code SWAPDB} trades it for another's. */
final class Contents {
  /** Of {@link Entries}. */
  final HashTable<Object> keys;

  /** The keys whose values have parts that expire, each under the value's next deadline. */
  final HashTable<byte[]> partlyExpiring;

  /** The heap taken by values that are objects. */
  long valueBytes;

  /** Its {@link #memory}, as the {@link Ledger} has it. */
  long counted;

  Contents(Layout layout) {
    keys = layout.newTable();
    partlyExpiring = layout.newTable();
  }

  long memory() {
    return keys.size() == 0 ? 0 : keys.memory() + partlyExpiring.memory() + valueBytes;
  }

  long nextDeadline() {
    return Math.min(keys.nextDeadline(), partlyExpiring.nextDeadline());
  }

  void setPartDeadline(byte[] key, long deadline) {
    if (deadline == Value.NEVER && partlyExpiring.size() == 0) {
      return;
    }
    long place = partlyExpiring.find(key);
    if (deadline != Value.NEVER) {
      if (place < 0) {
        place = partlyExpiring.insert(place, Prefixed.entry(key, 0, key.length, 0));
      }
      partlyExpiring.setDeadline(place, deadline);
    } else if (place >= 0) {
      partlyExpiring.remove(place);
    }
  }
}
