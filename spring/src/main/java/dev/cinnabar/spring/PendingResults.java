package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.PendingResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;

/** The results of {@link Idempotent} calls that wait for one transaction to commit. */
final class PendingResults implements TransactionSynchronization {
  /** Methods with one name share their results. */
  record Id(Cinnabar cinnabar, String name, String key) {}

  /** Absent while the thread has suspended no transaction with results. */
  private static final ThreadLocal<List<PendingResults>> SUSPENDED = new ThreadLocal<>();

  private final Map<Id, PendingResult> results = new LinkedHashMap<>();

  /** Null outside a transaction. */
  static @Nullable PendingResults current() {
    return CallersTransaction.isActive()
        ? CallersTransaction.only(PendingResults.class, PendingResults::new)
        : null;
  }

  /** Whether the result waits for a transaction that cannot end before this call has. */
  static boolean isSuspended(Id id) {
    List<PendingResults> suspended = SUSPENDED.get();
    return suspended != null && suspended.stream().anyMatch(outer -> outer.get(id) != null);
  }

  @Nullable PendingResult get(Id id) {
    return results.get(id);
  }

  void add(Id id, PendingResult result) {
    results.put(id, result);
  }

  void discard(Id id) {
    PendingResult result = results.remove(id);
    if (result != null) {
      result.discard();
    }
  }

  @Override
  public void suspend() {
    if (SUSPENDED.get() == null) {
      SUSPENDED.set(new ArrayList<>());
    }
    SUSPENDED.get().add(this);
  }

  @Override
  public void resume() {
    List<PendingResults> suspended = SUSPENDED.get();
    if (suspended == null || (suspended.remove(this) && suspended.isEmpty())) {
      SUSPENDED.remove();
    }
  }

  @Override
  public void beforeCommit(boolean readOnly) {
    results.values().forEach(PendingResult::requireClaim);
  }

  /** Ahead of the application's callbacks, which may take long or repeat a call. */
  @Override
  public void afterCommit() {
    results.values().forEach(PendingResult::store);
    results.clear();
  }

  /** A commit of unknown outcome has thrown, and a call that throws runs again. */
  @Override
  public void afterCompletion(int status) {
    if (status == STATUS_COMMITTED) {
      afterCommit();
    } else {
      List.copyOf(results.keySet()).forEach(this::discard);
    }
  }

  @Override
  public int getOrder() {
    return CallersTransaction.BEFORE_LAST;
  }
}
