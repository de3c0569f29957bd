package dev.cinnabar.coordination;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.kit.Kit;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts and logs lost leases, and runs their holders' actions. Those have a thread of their own:
 * in an outage the shared ones may all be waiting for the store, and the timer must never wait.
 */
final class Losses {
  private static final Logger LOG = LoggerFactory.getLogger(Losses.class);

  private final Kit kit;
  private final Counter lost;
  private final ThreadPoolExecutor teller =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          SECONDS,
          new LinkedBlockingQueue<>(),
          Losses::newThread,
          (action, closed) -> action.run());
  private volatile long quietUntil;

  Losses(Kit kit) {
    this.kit = kit;
    lost = kit.meters().counter("lost");
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "cinnabar-lost-leases");
    thread.setDaemon(true);
    return thread;
  }

  void report(Claim claim, String cause, List<Runnable> actions) {
    lost.increment();
    actions.forEach(action -> teller.execute(() -> run(action)));
    // An outage loses thousands at once, and a line for each would hold up the timer.
    if (kit.time().nanos() >= quietUntil) {
      quietUntil = kit.time().nanosAfter(Duration.ofSeconds(1));
      LOG.warn("The lease on '{}' of '{}' is lost, as {}", claim.id, kit.name(), cause);
    }
  }

  private static void run(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      LOG.error("An action for a lost lease failed", e);
    }
  }

  /** Lets the actions finish, but leaves most of the timeout for releasing. */
  void close() {
    teller.shutdown();
    try {
      if (!teller.awaitTermination(kit.timeout().toNanos() / 4, NANOSECONDS)) {
        LOG.warn("An action for a lost lease of '{}' is still running", kit.name());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
