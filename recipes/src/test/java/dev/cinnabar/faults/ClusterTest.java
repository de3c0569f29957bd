package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.assertEachAppliedOnce;
import static dev.cinnabar.faults.Promises.assertOnlyGrows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.RedisStore;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.RedisCluster.Migration;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A Cluster that is resharded or disturbed while it is in use. */
class ClusterTest {
  @AutoClose private static final RedisCluster CLUSTER = RedisCluster.start();

  @AutoClose private final RedisStore store = RedisStore.on(CLUSTER);
  private final Cinnabar cinnabar = store.open(Promises::patient);

  private int slotOfTheOnlySubject() {
    return CLUSTER.slotOf(store.keys().firstKey());
  }

  /**
   * Redis answers {@code TRYAGAIN} while a call's keys are on both sides, so no call need return
   * between the first key's move and the last.
   */
  private static <T> List<T> callThroughAMigration(int slot, Callable<T> call)
      throws InterruptedException {
    try (Crowd<T> crowd = Crowd.start(8, call)) {
      crowd.awaitCalls(50);
      Migration migration = CLUSTER.beginMigration(slot);
      Thread.sleep(200);
      migration.moveKeys(1);
      Thread.sleep(200);
      migration.moveKeys(Integer.MAX_VALUE);
      Thread.sleep(200);
      migration.finish();
      crowd.awaitCalls(50);
      return crowd.stop();
    }
  }

  @Test
  void incrementsAreAppliedOnceWhileTheirSlotMoves() throws InterruptedException {
    Counters views = Counters.of(cinnabar, "views");
    views.add("post", 1);

    List<Long> answers =
        callThroughAMigration(slotOfTheOnlySubject(), () -> views.add("post", 1) - 1);

    assertEachAppliedOnce(answers, views.get("post") - 1);
  }

  @Test
  void permitsAreChargedOnceWhileTheirSlotMoves() throws InterruptedException {
    RateLimiter api = RateLimiter.of(cinnabar, "api", 1_000_000, Duration.ofDays(1));
    long before = api.tryAcquire("ann").remaining();

    List<Long> used =
        callThroughAMigration(
            slotOfTheOnlySubject(), () -> before - api.tryAcquire("ann").remaining());

    assertEachAppliedOnce(used, before - api.tryAcquire("ann").remaining() - 1);
  }

  @Test
  void tokensGrowWhileTheirSlotMoves() throws InterruptedException {
    Locks orders = Locks.of(cinnabar, "orders");
    List<Long> tokens = Collections.synchronizedList(new ArrayList<>());
    int slot;
    try (Lease first = orders.acquire("7")) {
      tokens.add(first.token());
      slot = slotOfTheOnlySubject();
    }

    callThroughAMigration(
        slot,
        () -> {
          try (Lease lease = orders.acquire("7")) {
            return tokens.add(lease.token());
          }
        });

    assertOnlyGrows(tokens);
  }

  @Test
  void slotThatIsHeldInMigrationGoesOnServing() {
    Counters views = Counters.of(cinnabar, "views");
    views.add("post", 1);

    Migration migration = CLUSTER.beginMigration(slotOfTheOnlySubject());
    try {
      assertThat(views.add("post", 1)).as("before any key has moved").isEqualTo(2);
      migration.moveKeys(Integer.MAX_VALUE);
      assertThat(views.add("post", 1)).as("after all keys have moved").isEqualTo(3);
      assertThat(views.get("post")).isEqualTo(3);
    } finally {
      migration.finish();
    }
    assertThat(views.add("post", 1)).isEqualTo(4);
  }

  @Test
  void nodesThatHangUpAndForgetTheirScriptsDoubleNothing() {
    Counters views = Counters.of(cinnabar, "views");
    try (Crowd<Long> crowd = Crowd.start(16, () -> views.add("post", 1))) {
      for (int round = 0; round < 10; round++) {
        crowd.awaitCalls(100);
        for (ServerProcess node : CLUSTER.primaries()) {
          try (Wire operator = node.connect()) {
            operator.run("SCRIPT FLUSH");
            operator.run("CLIENT KILL TYPE normal");
          }
        }
      }
      assertEachAppliedOnce(crowd.stop(), views.get("post"));
    }
  }
}
