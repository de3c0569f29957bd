package dev.cinnabar.social;

import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import java.util.function.BiFunction;

/** The choices for {@link Follows}, {@link Likes} or {@link Tags}. A bad one is refused at once. */
public final class SocialBuilder<R> {
  private final Kit kit;
  private final BiFunction<Kit, EvictionCheck, R> recipe;
  private boolean allowEviction;

  SocialBuilder(Kit kit, BiFunction<Kit, EvictionCheck, R> recipe) {
    this.kit = kit;
    this.recipe = recipe;
  }

  /** Over how many hash tags the subjects spread, 16 by default. It is fixed at first use. */
  public SocialBuilder<R> shards(int shards) {
    kit.keys(shards);
    return this;
  }

  /** Accepts a store whose {@code maxmemory-policy} may evict one direction and keep the other. */
  public SocialBuilder<R> allowEviction() {
    allowEviction = true;
    return this;
  }

  public R build() {
    return recipe.apply(kit, EvictionCheck.ofLastingKeys(kit, allowEviction));
  }
}
