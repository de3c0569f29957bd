package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.time.EngineClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final Lifecycle lifecycle = new Lifecycle();
  private final Map<Class<?>, Object> services = new HashMap<>();
  private final List<Runnable> writeChecks = new ArrayList<>();
  private volatile boolean stopping;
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

  public Stopwatch stopwatch() {
    return stopwatch;
  }

  /** Offers a feature's public face to the features that are installed after it. */
  public void provide(Object service) {
    services.put(service.getClass(), service);
  }

  public <S> S service(Class<S> type) {
    return type.cast(Objects.requireNonNull(services.get(type), type.getName()));
  }

  /** Adds a check to {@link #requireRoomToWrite}. */
  public void onRequireRoom(Runnable check) {
    writeChecks.add(check);
  }

  /** Throws the error that a write would get now, for want of memory or of a working disk. */
  public void requireRoomToWrite() {
    for (int i = 0; i < writeChecks.size(); i++) {
      writeChecks.get(i).run();
    }
  }

  /** Runs with the lock held, once the settings are applied and before any client connects. */
  public void onStart(Runnable action) {
    lifecycle.onStart.add(action);
  }

  /**
   * Runs with the lock held after the last command, or if the start has failed. The last feature to
   * be installed stops first, so storage still finds all that it must save.
   */
  public void onStop(Runnable action) {
    lifecycle.onStop.add(0, action);
  }

  /** Runs last and without the lock, so it may wait for threads. */
  public void afterStop(Runnable action) {
    lifecycle.afterStop.add(action);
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
    if (Math.abs(change) >= PUBLISH_FROM_BYTES && !closed) {
      budget.charge(change);
      publishedBytes += change;
    }
  }

  public boolean isClosed() {
    return closed;
  }

  /** Whether the engine wants to close, so that a long script must end. Needs no lock. */
  public boolean isStopping() {
    return stopping;
  }

  public void start() {
    lock.run(() -> lifecycle.onStart.forEach(Runnable::run));
  }

  /** Hangs up on every client and ends every thread. Call it without the lock. */
  public synchronized void close() {
    stopping = true;
    try {
      lock.run(this::stop);
    } finally {
      lock.close();
      Lifecycle.runAll(lifecycle.afterStop);
    }
  }

  private void stop() {
    closed = true;
    clients.all().forEach(clients::close);
    budget.release(publishedBytes);
    publishedBytes = 0;
    Lifecycle.runAll(lifecycle.onStop);
  }
}
