package dev.cinnabar.cache;

import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a recipe keeps the entries that {@link ReadThrough} loads. */
interface Shelf<V> {
  /** The keys that {@code lease.lua} takes. */
  List<Key> keys(String id);

  /** A reading for each id. A failure of the store is a reading too. */
  List<Reading<V>> read(List<String> ids);

  /** Stores what was loaded, null being "not found", and ends the lease, if the ticket holds it. */
  Call fill(String id, String ticket, @Nullable V value);
}
