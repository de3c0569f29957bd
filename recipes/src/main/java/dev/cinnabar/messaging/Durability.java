package dev.cinnabar.messaging;

import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import java.util.Optional;

/**
 * Refuses to trust messages to a store that may evict keys which have no time to live. A store that
 * has passed is not asked again.
 */
final class Durability {
  private final Kit kit;
  private volatile boolean passed;

  private Durability(Kit kit, boolean passed) {
    this.kit = kit;
    this.passed = passed;
  }

  static Durability of(Kit kit, boolean allowEviction) {
    return allowEviction
        ? new Durability(kit, true)
        : kit.shared(Durability.class, () -> new Durability(kit, false));
  }

  void require() {
    if (!passed) {
      Optional<String> policy = visiblePolicy().filter(name -> name.startsWith("allkeys"));
      if (policy.isPresent()) {
        throw new IllegalStateException(
            ("The store's maxmemory-policy is %s, so it may evict what '%s' holds: set it to"
                    + " noeviction, or accept the risk with the builder's allowEviction()")
                .formatted(policy.get(), kit.name()));
      }
      passed = true;
    }
  }

  private Optional<String> visiblePolicy() {
    try {
      return kit.evictionPolicy();
    } catch (RefusedException e) {
      if (e.code().equals("NOPERM") || e.code().equals("ERR")) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
