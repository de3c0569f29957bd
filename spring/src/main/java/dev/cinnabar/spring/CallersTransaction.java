package dev.cinnabar.spring;

import java.util.function.Supplier;
import org.springframework.core.Ordered;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The transaction that this thread is in. Without one, nothing that is given here ever runs. */
final class CallersTransaction {
  static final int BEFORE_LAST = Ordered.LOWEST_PRECEDENCE - 1;

  private CallersTransaction() {}

  static boolean isActive() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.isSynchronizationActive();
  }

  /** If the check throws, the transaction rolls back. */
  static void beforeCommit(Runnable check) {
    register(
        new TransactionSynchronization() {
          @Override
          public void beforeCommit(boolean readOnly) {
            check.run();
          }
        });
  }

  /** For a lock's release: its next holder must find the evictions and undoings done. */
  static void lastOfAll(Runnable action) {
    register(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            action.run();
          }

          @Override
          public int getOrder() {
            return Ordered.LOWEST_PRECEDENCE;
          }
        });
  }

  /** A rollback to an earlier savepoint, as of a nested transaction, counts too. */
  static void afterRollback(Runnable action) {
    if (isActive()) {
      only(Undoings.class, Undoings::new).add(action);
    }
  }

  /** The active transaction's one synchronization of a type, which the first call registers. */
  static <S extends TransactionSynchronization> S only(Class<S> type, Supplier<S> create) {
    for (var registered : TransactionSynchronizationManager.getSynchronizations()) {
      if (type.isInstance(registered)) {
        return type.cast(registered);
      }
    }
    S first = create.get();
    register(first);
    return first;
  }

  private static void register(TransactionSynchronization synchronization) {
    if (isActive()) {
      TransactionSynchronizationManager.registerSynchronization(synchronization);
    }
  }
}
