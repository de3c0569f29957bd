package dev.cinnabar.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

class ClosingOrderTest {
  @OnEveryBackend(realTime = true)
  void aHandlerKeepsItsLockAndMayUseNewRecipesWhileTheCinnabarCloses(Store store)
      throws InterruptedException {
    Cinnabar cinnabar = store.open(options -> options.timeout(Duration.ofMinutes(2)));
    var holding = new CountDownLatch(1);
    var closer = new Thread(cinnabar::close);
    var heldToTheEnd = new CompletableFuture<Boolean>();
    var jobs = JobQueue.of(cinnabar, "jobs", String.class);
    jobs.add("job");
    jobs.work(
        1,
        job -> {
          try (Lease lease = Locks.of(cinnabar, "locks").acquire("7")) {
            holding.countDown();
            await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> closer.getState() == Thread.State.TIMED_WAITING);
            Counters.of(cinnabar, "late").add("done", 1);
            heldToTheEnd.complete(lease.isHeld());
          }
        });
    holding.await();
    closer.start();
    closer.join();

    assertThat(heldToTheEnd).isCompletedWithValue(true);
    assertThat(Counters.of(store.open(), "late").get("done")).isOne();
  }
}
