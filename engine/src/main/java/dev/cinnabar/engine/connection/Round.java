package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Lookahead;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/**
 * Runs what one network thread has read from all its clients in one hold of the lock, unless their
 * replies are large. They then share one commit of the log and one wake-up of the script worker.
 * Only that thread may use it.
 */
public final class Round {
  /** Replies beyond this are sent first, while they are in the cache and before a collection. */
  private static final long MOST_REPLIED = 256 * 1024;

  private final Core core;
  private final Executor afterReading;
  private final Runnable run = this::run;
  private List<Connection> waiting = new ArrayList<>();

  /**
   * @param afterReading runs a task on the network thread once it has read all that has arrived
   */
  public Round(Core core, Executor afterReading) {
    this.core = core;
    this.afterReading = afterReading;
  }

  void add(Connection connection) {
    waiting.add(connection);
    if (waiting.size() == 1) {
      afterReading.execute(run);
    }
  }

  private void run() {
    List<Connection> gathered = waiting;
    waiting = new ArrayList<>(gathered.size());
    offer(gathered);
  }

  private void offer(List<Connection> connections) {
    core.lock().offer(() -> serve(connections));
  }

  /** Clients that send one command each wait for memory together, as a pipeline's commands do. */
  private void serve(List<Connection> connections) {
    long replied = 0;
    int served = 0;
    for (int seen = 0; served < connections.size() && replied < MOST_REPLIED; served++) {
      if (served == seen) {
        Lookahead ahead = new Lookahead();
        while (seen < connections.size() && !ahead.isFull()) {
          connections.get(seen++).showTo(ahead);
        }
        ahead.fetch();
      }
      connections.get(served).drain();
      replied += connections.get(served).reply().mark();
    }
    if (served < connections.size()) {
      List<Connection> rest = List.copyOf(connections.subList(served, connections.size()));
      core.clients().flush();
      try {
        afterReading.execute(() -> offer(rest));
      } catch (RejectedExecutionException serverHasStopped) {
        rest.forEach(Connection::drain);
      }
    }
  }
}
