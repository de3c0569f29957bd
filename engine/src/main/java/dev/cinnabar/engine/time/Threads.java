package dev.cinnabar.engine.time;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;

/** Makes named daemon threads and remembers them, so that closing can leave none behind. */
public final class Threads implements ThreadFactory {
  private final String name;
  private final long stackBytes;
  private final List<Thread> made = new CopyOnWriteArrayList<>();

  public Threads(String name) {
    this(name, 0);
  }

  public Threads(String name, long stackBytes) {
    this.name = name;
    this.stackBytes = stackBytes;
  }

  @Override
  public Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, name, stackBytes);
    thread.setDaemon(true);
    made.removeIf(old -> old.getState() == Thread.State.TERMINATED);
    made.add(thread);
    return thread;
  }

  /** Waits until every thread but the caller's has ended. An interrupt is kept for later. */
  public void join() {
    boolean interrupted = false;
    for (Thread thread : made) {
      while (!thread.equals(Thread.currentThread()) && thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
