package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.dispatch.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * Runs what one network thread has read from all its clients in one hold of the lock. They then
 * share one commit of the log and one wake-up of the script worker. Only that thread may use it.
 */
public final class Round {
  private final Core core;
  private final Executor afterReading;
  private final Runnable run = this::run;
  private List<Runnable> jobs = new ArrayList<>();

  /**
   * @param afterReading runs a task on the network thread once it has read all that has arrived
   */
  public Round(Core core, Executor afterReading) {
    this.core = core;
    this.afterReading = afterReading;
  }

  void add(Runnable job) {
    jobs.add(job);
    if (jobs.size() == 1) {
      afterReading.execute(run);
    }
  }

  private void run() {
    List<Runnable> gathered = jobs;
    jobs = new ArrayList<>(gathered.size());
    core.lock().offer(() -> gathered.forEach(Runnable::run));
  }
}
