package dev.cinnabar.coordination;

import dev.cinnabar.kit.Kit;
import java.time.Duration;
import java.util.function.BiFunction;

/** The options of {@link Locks} or {@link Semaphores}. A bad one is refused at once. */
public final class LeaseBuilder<R> {
  private final Kit kit;
  private final BiFunction<Lessor, LeaseTerms, R> recipe;
  private LeaseTerms terms;

  LeaseBuilder(Kit kit, int permits, BiFunction<Lessor, LeaseTerms, R> recipe) {
    this.kit = kit;
    this.recipe = recipe;
    terms = LeaseTerms.of(permits);
  }

  /**
   * How long a dead holder keeps others out, from 100 ms to 1 day. The default is 30 seconds. A
   * live holder renews after a third of it, so it sets no limit on a hold.
   */
  public LeaseBuilder<R> lease(Duration lease) {
    terms = terms.withLease(lease);
    return this;
  }

  /** Accepts a store that may evict keys, and so let in a holder too many. */
  public LeaseBuilder<R> allowEviction() {
    terms = terms.allowingEviction();
    return this;
  }

  public R build() {
    return recipe.apply(Lessor.of(kit), terms);
  }
}
