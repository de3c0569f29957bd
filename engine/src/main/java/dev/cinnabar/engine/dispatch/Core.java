package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.time.EngineClock;
import java.util.random.RandomGenerator;

/**
 * The parts that every feature of one engine stands on. A feature installs itself here with its
 * commands, settings and hooks. Unless a part says otherwise, use it with the {@link #lock} held.
 */
public final class Core {
  /** The data's share of the budget is kept this exact, to spare most commands an atomic write. */
  private static final long PUBLISH_FROM_BYTES = 16 * 1024;

  private final EngineClock clock;
  private final RandomGenerator random;
  private final HeapBudget budget;
  private final Keyspace keyspace;
  private final Dispatcher dispatcher;
  private final Stopwatch stopwatch;
  private final Expirer expirer;
  private final Config config = new Config();
  private final CommandTable commands = new CommandTable();
  private final Info info = new Info();
  private final Clients clients = new Clients(this);
  private final Blocking blocking = new Blocking(this);
  private final Watches watches = new Watches(this);
  private final CommandLock lock = new CommandLock(this);
  private long publishedBytes;
  private boolean closed;

  public Core(EngineClock clock, RandomGenerator random, HeapBudget budget) {
    this.clock = clock;
    this.random = random;
    this.budget = budget;
    keyspace = new Keyspace(new Layout(random));
    keyspace.setNow(clock.millis());
    dispatcher = new Dispatcher(this, keyspace);
    stopwatch = new Stopwatch(clock, keyspace);
    expirer = new Expirer(this, keyspace);
  }

  public EngineClock clock() {
    return clock;
  }

  /** The engine's one source of randomness. It may be seeded, so it is not for secrets. */
  public RandomGenerator random() {
    return random;
  }

  public HeapBudget budget() {
    return budget;
  }

  public Keyspace keyspace() {
    return keyspace;
  }

  public Dispatcher dispatcher() {
    return dispatcher;
  }

  public Expirer expirer() {
    return expirer;
  }

  public Config config() {
    return config;
  }

  public CommandTable commands() {
    return commands;
  }

  public Info info() {
    return info;
  }

  public Clients clients() {
    return clients;
  }

  public Blocking blocking() {
    return blocking;
  }

  public Watches watches() {
    return watches;
  }

  public CommandLock lock() {
    return lock;
  }

  Stopwatch stopwatch() {
    return stopwatch;
  }

  /** Runs a task with the lock held, unless its alarm is cancelled with the lock held first. */
  public EngineClock.Alarm schedule(long atMillis, Runnable task) {
    boolean[] cancelled = {false};
    Runnable job =
        () -> {
          if (!cancelled[0] && !closed) {
            task.run();
            dispatcher.settle();
          }
        };
    EngineClock.Alarm alarm = clock.schedule(atMillis, () -> lock.run(job));
    return () -> {
      cancelled[0] = true;
      alarm.cancel();
    };
  }

  /** The lock has just been taken. */
  void begin() {
    stopwatch.start();
  }

  /** The lock is about to be given up. */
  void end() {
    clients.flush();
    if (!closed) {
      expirer.keepScheduled();
      publishMemory();
    }
  }

  /** Brings the budget up to date with what the data takes. */
  public void publishMemory() {
    long change = keyspace.memory() + keyspace.snapshotBytes() - publishedBytes;
    if (Math.abs(change) >= PUBLISH_FROM_BYTES) {
      budget.charge(change);
      publishedBytes += change;
    }
  }

  public boolean isClosed() {
    return closed;
  }

  /** Hangs up on every client and stops the timers. No command runs after this. */
  public void stop() {
    closed = true;
    clients.all().forEach(clients::close);
    budget.release(publishedBytes);
    publishedBytes = 0;
  }

  /** Ends the worker. Call it after {@link #stop}, without the lock. */
  public void awaitThreads() {
    lock.close();
  }
}
