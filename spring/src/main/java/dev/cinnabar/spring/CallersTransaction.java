package dev.cinnabar.spring;

import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The transaction that this thread is in. Without one, nothing that is given here ever runs. */
final class CallersTransaction {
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

  static void afterEnd(Runnable action) {
    after(action, false);
  }

  static void afterRollback(Runnable action) {
    after(action, true);
  }

  private static void after(Runnable action, boolean onlyRollback) {
    register(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            if (!onlyRollback || status == STATUS_ROLLED_BACK) {
              action.run();
            }
          }
        });
  }

  private static void register(TransactionSynchronization synchronization) {
    if (isActive()) {
      TransactionSynchronizationManager.registerSynchronization(synchronization);
    }
  }
}
