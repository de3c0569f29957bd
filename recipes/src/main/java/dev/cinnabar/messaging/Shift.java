package dev.cinnabar.messaging;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.kit.Subscription;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What lies behind a {@link Worker}: one thread that talks to the store in {@link Round rounds},
 * and a pool that runs the handlers which those rounds hand it.
 */
final class Shift {
  /** One exchange with the store. Rounds never overlap. */
  @FunctionalInterface
  interface Round {
    /**
     * Stores the outcomes of handlers, renews what is held and, unless the shift {@link #isStopping
     * is stopping}, fetches work for {@link #execute}. If it throws, it is tried again shortly. The
     * end of a handler is always followed by a round.
     *
     * @return the longest time from its start to the next round, which a wake-up may bring forward
     */
    Duration run();
  }

  /** What a round returns if it knows of nothing that falls due. */
  static final Duration UNTIL_WOKEN = Duration.ofDays(36_500);

  private static final Logger LOG = LoggerFactory.getLogger(Shift.class);
  private static final int MAX_THREADS = 1000;
  private static final Backoff OUTAGE = Backoff.doubling(Duration.ofMillis(20), Pump.POLL);
  private static final Duration AFTER_INTERRUPT = Duration.ofSeconds(1);

  private final Kit kit;
  private final Shifts all;
  private final int threads;
  private final Pump pump;
  private final ExecutorService pool;
  private final Set<Thread> made = ConcurrentHashMap.newKeySet();
  private volatile boolean stopping;
  private volatile boolean interrupted;
  private volatile Thread loop = new Thread();

  Shift(Cinnabar cinnabar, Kit kit, int threads) {
    this.kit = kit;
    this.threads = Require.between("threads", threads, 1, MAX_THREADS);
    all = Shifts.of(cinnabar);
    pump = new Pump(kit.time());
    pool = Executors.newFixedThreadPool(threads, work -> newThread("handler", work));
  }

  /** Starts the rounds. Any message on the channel brings the next one forward. */
  Worker start(String channel, Round round) {
    Subscription wakeUps = kit.subscribe(channel, new WakeUps());
    loop = newThread("worker", () -> work(round, wakeUps));
    pump.wakeBy(kit.time().nanos());
    loop.start();
    all.add(kit, this);
    return new Worker(this);
  }

  /**
   * For rounds: runs a handler on the pool, when a thread is free. It must catch what it throws.
   */
  void execute(Runnable handler) {
    pump.handlerQueued();
    pool.execute(
        () -> {
          try {
            handler.run();
          } finally {
            pump.handlerEnded();
          }
        });
  }

  /** How many threads have no handler to run. Negative if handlers are waiting for one. */
  int room() {
    return threads - pump.handlers();
  }

  boolean isStopping() {
    return stopping;
  }

  /** Whether the grace has run out, so that a handler's failure may not be its own fault. */
  boolean wasInterrupted() {
    return interrupted;
  }

  void wake() {
    pump.wake();
  }

  /** Asks for a round no later than when {@link dev.cinnabar.time.Time#nanos} reaches a value. */
  void wakeBy(long nanos) {
    pump.wakeBy(nanos);
  }

  boolean awaitIdle(Duration limit) throws InterruptedException {
    return pump.awaitIdle(NANOSECONDS.convert(limit));
  }

  private void work(Round round, Subscription wakeUps) {
    try (wakeUps) {
      for (long failures = 0; pump.beginRound(); ) {
        boolean last = stopping && pump.handlers() == 0;
        failures = attempt(round, failures) ? 0 : failures + 1;
        if (last) {
          break;
        }
      }
    } finally {
      pump.end();
      pool.shutdown();
      all.remove(kit, this);
    }
  }

  private boolean attempt(Round round, long failures) {
    long start = kit.time().nanos();
    try {
      pump.endRound(
          start + Math.min(NANOSECONDS.convert(round.run()), UNTIL_WOKEN.toNanos()), false);
      return true;
    } catch (RuntimeException | Error e) {
      if (failures == 0) {
        LOG.warn("A worker of '{}' cannot use the store", kit.name(), e);
      }
      pump.endRound(kit.time().nanosAfter(OUTAGE.after(failures + 1)), true);
      return false;
    }
  }

  void beginStop() {
    stopping = true;
    pump.wake();
  }

  boolean stop(Duration grace) {
    beginStop();
    if (made.contains(Thread.currentThread())) {
      return false;
    }
    boolean finished = awaitHandlers(grace);
    boolean callerInterrupted = Thread.interrupted();
    interruptHandlers();
    awaitHandlers(AFTER_INTERRUPT);
    finish(kit.timeout());
    if (callerInterrupted) {
      Thread.currentThread().interrupt();
    }
    return finished;
  }

  boolean awaitHandlers(Duration limit) {
    return made.contains(Thread.currentThread()) || join(loop, limit) || pump.handlers() == 0;
  }

  void interruptHandlers() {
    interrupted = true;
    made.stream()
        .filter(thread -> !thread.equals(loop) && !thread.equals(Thread.currentThread()))
        .forEach(Thread::interrupt);
  }

  /** Lets the last round end. A handler that is still running is left, and its lease lapses. */
  void finish(Duration limit) {
    if (made.contains(Thread.currentThread())) {
      return;
    }
    if (pump.handlers() > 0) {
      pump.end();
    }
    if (join(loop, limit) && pump.handlers() == 0) {
      made.forEach(thread -> join(thread, AFTER_INTERRUPT));
    }
  }

  private static boolean join(Thread thread, Duration limit) {
    try {
      NANOSECONDS.timedJoin(thread, NANOSECONDS.convert(limit));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }

  private Thread newThread(String role, Runnable work) {
    Thread thread = new Thread(work, "cinnabar-" + role + "-" + kit.name());
    thread.setDaemon(true);
    made.add(thread);
    return thread;
  }

  private final class WakeUps implements Listener {
    @Override
    public void onMessage(String channel, byte[] message) {
      pump.wake();
    }

    @Override
    public void onLive() {
      pump.wake();
    }
  }
}
