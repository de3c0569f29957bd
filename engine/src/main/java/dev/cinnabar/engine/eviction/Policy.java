package dev.cinnabar.engine.eviction;

/** The values of {@code maxmemory-policy}, in the order in which Redis lists them. */
enum Policy {
  VOLATILE_LRU(true, Order.LEAST_RECENT),
  VOLATILE_LFU(true, Order.LEAST_FREQUENT),
  VOLATILE_RANDOM(true, Order.RANDOM),
  VOLATILE_TTL(true, Order.SOONEST_DEADLINE),
  ALLKEYS_LRU(false, Order.LEAST_RECENT),
  ALLKEYS_LFU(false, Order.LEAST_FREQUENT),
  ALLKEYS_RANDOM(false, Order.RANDOM),
  NOEVICTION(false, Order.RANDOM);

  /** Which key goes first. */
  enum Order {
    LEAST_RECENT,
    LEAST_FREQUENT,
    SOONEST_DEADLINE,
    RANDOM
  }

  final boolean needsDeadline;
  final Order order;

  Policy(boolean needsDeadline, Order order) {
    this.needsDeadline = needsDeadline;
    this.order = order;
  }
}
