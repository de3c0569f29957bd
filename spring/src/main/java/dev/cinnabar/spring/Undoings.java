package dev.cinnabar.spring;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronization;

/** What must be undone in the store if one transaction rolls back, wholly or to a savepoint. */
final class Undoings implements TransactionSynchronization {
  private static final Logger LOG = LoggerFactory.getLogger(Undoings.class);

  private final List<Runnable> actions = new ArrayList<>();

  /** How many actions came before each savepoint. One that is absent is older than all of them. */
  private final IdentityHashMap<Object, Integer> savepoints = new IdentityHashMap<>();

  void add(Runnable action) {
    actions.add(action);
  }

  @Override
  public void savepoint(Object savepoint) {
    savepoints.put(savepoint, actions.size());
  }

  @Override
  public void savepointRollback(Object savepoint) {
    undoAllBut(savepoints.getOrDefault(savepoint, 0));
  }

  @Override
  public void afterCompletion(int status) {
    if (status == STATUS_ROLLED_BACK) {
      undoAllBut(0);
    }
  }

  /** A failure must stop neither the other actions nor the database's rollback. */
  private void undoAllBut(int kept) {
    while (actions.size() > kept) {
      try {
        actions.remove(actions.size() - 1).run();
      } catch (RuntimeException e) {
        LOG.error("The store keeps a value from a transaction that has rolled back", e);
      }
    }
  }

  /** Before any claim or lock is released. */
  @Override
  public int getOrder() {
    return CallersTransaction.BEFORE_LAST - 1;
  }
}
