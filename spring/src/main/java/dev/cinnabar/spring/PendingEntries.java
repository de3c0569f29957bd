package dev.cinnabar.spring;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronization;

/**
 * What one transaction has done to caches. Nobody else sees what it stores until it has committed.
 * What it removes is removed again when it ends, as others may have cached the old row meanwhile.
 */
final class PendingEntries implements TransactionSynchronization {
  private static final Logger LOG = LoggerFactory.getLogger(PendingEntries.class);

  private final Map<Object, Changes> byCache = new LinkedHashMap<>();

  /** The changes to one cache. */
  static final class Changes {
    private final Map<String, byte[]> values = new HashMap<>();
    private final Map<String, Runnable> publications = new LinkedHashMap<>();
    private final Map<String, Runnable> evictions = new LinkedHashMap<>();
    private Optional<Runnable> clearing = Optional.empty();

    /** Whether the store's entry may be out of date for this transaction. */
    boolean include(String id) {
      return values.containsKey(id) || evictions.containsKey(id) || clearing.isPresent();
    }

    Optional<byte[]> find(String id) {
      return Optional.ofNullable(values.get(id));
    }

    void store(String id, byte[] value, Runnable publication) {
      values.put(id, value);
      publications.put(id, publication);
      CallersTransaction.afterRollback(() -> forget(id));
    }

    void evict(String id, Runnable eviction) {
      forget(id);
      evictions.put(id, eviction);
    }

    void clear(Runnable action) {
      values.clear();
      publications.clear();
      evictions.clear();
      clearing = Optional.of(action);
    }

    private void forget(String id) {
      values.remove(id);
      publications.remove(id);
    }
  }

  /** Empty outside a transaction. */
  static Optional<Changes> of(Object cache) {
    if (!CallersTransaction.isActive()) {
      return Optional.empty();
    }
    PendingEntries all = CallersTransaction.only(PendingEntries.class, PendingEntries::new);
    return Optional.of(all.byCache.computeIfAbsent(cache, absent -> new Changes()));
  }

  @Override
  public void afterCompletion(int status) {
    for (Changes changes : byCache.values()) {
      changes.clearing.ifPresent(PendingEntries::attempt);
      changes.evictions.values().forEach(PendingEntries::attempt);
      if (status == STATUS_COMMITTED) {
        changes.publications.values().forEach(PendingEntries::attempt);
      }
    }
  }

  private static void attempt(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      LOG.error("A cache missed a change by a transaction that has ended", e);
    }
  }

  /** Before any claim or lock is released. */
  @Override
  public int getOrder() {
    return CallersTransaction.BEFORE_LAST - 1;
  }
}
