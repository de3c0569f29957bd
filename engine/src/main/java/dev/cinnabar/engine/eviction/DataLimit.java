package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.keyspace.Ledger;
import dev.cinnabar.engine.memory.HeapBudget;

/**
 * {@code maxmemory}, and this engine's place among those that share its budget. Its own data must
 * stay under its limit, and the data of all under the greater of that limit and the default.
 */
final class DataLimit implements Ledger.Auditor {
  /** Empty tables take heap too, so under a tiny limit even the first write is refused. */
  private static final long EMPTY_BYTES = 256;

  private static final Format<Long> BYTES = Format.bytes(0, Long.MAX_VALUE);

  final Setting<Long> setting;
  private final Core core;
  private final Keyspace keyspace;
  private final HeapBudget budget;
  private long own;
  private long together;

  /** What the budget's count of data includes for this engine. */
  private long reported;

  DataLimit(Core core) {
    this.core = core;
    keyspace = core.keyspace();
    budget = core.budget();
    setting =
        core.config()
            .declare("maxmemory", Format.of(this::parse, BYTES::print), budget.defaultDataLimit())
            .onValue(this::apply);
    keyspace.setAuditor(this);
    core.onStop(this::review);
  }

  private long parse(String text) {
    long bytes = BYTES.parse(text, 0L);
    if (bytes > budget.largestDataLimit()) {
      throw new IllegalArgumentException(
          "this heap holds at most %s bytes of data, and that much needs about -Xmx%sm"
              .formatted(budget.largestDataLimit(), HeapBudget.heapMegabytesToAllow(bytes)));
    }
    return bytes == 0 ? budget.defaultDataLimit() : bytes;
  }

  private void apply(long bytes) {
    own = bytes;
    together = Math.max(bytes, budget.defaultDataLimit());
  }

  /** How many bytes must go. Zero or less if the data fits. */
  long excess() {
    long others = budget.data() - reported;
    return Math.max(keyspace.memory(), EMPTY_BYTES) - Math.min(own, together - others);
  }

  @Override
  public void review() {
    long data = core.isClosed() ? 0 : keyspace.memory();
    budget.countData(data - reported);
    reported = data;
    core.publishMemory();
  }

  @Override
  public void requireRoom(long bytes) {
    if (!keyspace.isLoading()) {
      budget.require(bytes);
    }
  }
}
