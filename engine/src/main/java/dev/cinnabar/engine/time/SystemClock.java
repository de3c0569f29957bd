package dev.cinnabar.engine.time;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.LoggerFactory;

/** The machine's clock. Its timers run on one thread, which starts with the first of them. */
public final class SystemClock implements EngineClock, AutoCloseable {
  private final Threads threads = new Threads("cinnabar-timer");
  private final ScheduledThreadPoolExecutor timers =
      new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());

  public SystemClock() {
    timers.setRemoveOnCancelPolicy(true);
    timers.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  @Override
  public long millis() {
    return System.currentTimeMillis();
  }

  @Override
  public long micros() {
    Instant now = Instant.now();
    return now.getEpochSecond() * 1_000_000 + now.getNano() / 1000;
  }

  @Override
  public Alarm schedule(long atMillis, Runnable task) {
    Future<?> future = timers.schedule(() -> run(task), atMillis - millis(), MILLISECONDS);
    return () -> future.cancel(false);
  }

  private static void run(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error e) {
      LoggerFactory.getLogger(SystemClock.class).error("A timer failed", e);
    }
  }

  @Override
  public long slackMillis() {
    return 10;
  }

  @Override
  public void close() {
    timers.shutdown();
    threads.join();
  }
}
