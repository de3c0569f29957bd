package dev.cinnabar.engine.time;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiFunction;

/** Makes named daemon threads and remembers them, so that closing can leave none behind. */
public final class Threads implements ThreadFactory {
  private final String name;
  private final BiFunction<Runnable, String, Thread> maker;
  private final List<Thread> made = new CopyOnWriteArrayList<>();

  public Threads(String name) {
    this(name, Thread::new);
  }

  public Threads(String name, long stackBytes) {
    this(name, (work, threadName) -> new Thread(null, work, threadName, stackBytes));
  }

  /** For a library that needs its own class of thread. */
  public Threads(String name, BiFunction<Runnable, String, Thread> maker) {
    this.name = name;
    this.maker = maker;
  }

  @Override
  public Thread newThread(Runnable work) {
    Thread thread = maker.apply(work, name);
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
