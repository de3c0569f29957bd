package dev.cinnabar.writebehind;

import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;

/**
 * The choices that recipes with a write-behind share.
 *
 * @param <B> the recipe's own builder
 */
public abstract class TrackedBuilder<B> {
  protected final Kit kit;
  private boolean tracked;
  private boolean allowEviction;

  protected TrackedBuilder(Kit kit) {
    this.kit = kit;
  }

  /** Over how many hash tags the subjects spread, 16 by default. It is fixed at first use. */
  public B shards(int shards) {
    kit.keys(shards);
    return self();
  }

  /**
   * Keeps each change until the recipe's {@code writeBehind} has handed it to a database. Other
   * clients of this name then do so too.
   */
  public B trackChanges() {
    tracked = true;
    return self();
  }

  /**
   * Accepts a store whose {@code maxmemory-policy} may evict carts, or tracked counts, which then
   * restart from 0.
   */
  public B allowEviction() {
    allowEviction = true;
    return self();
  }

  protected abstract B self();

  protected final Tracking tracking() {
    return new Tracking(kit, tracked, allowEviction);
  }

  protected final EvictionCheck evictionOfExpiringKeys() {
    return EvictionCheck.ofExpiringKeys(kit, allowEviction);
  }
}
