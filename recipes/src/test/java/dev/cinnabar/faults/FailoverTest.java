package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.assertOnlyGrows;
import static dev.cinnabar.faults.Promises.atLast;
import static dev.cinnabar.faults.Promises.patient;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.RedisStore;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.RedisSentinel;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A replica takes over. It may lack the latest writes, but none is ever applied twice. */
class FailoverTest {
  @Test
  void sentinelReplacesADeadPrimary() {
    try (RedisSentinel group = RedisSentinel.start();
        Cinnabar cinnabar = patient(Cinnabar.builder(group.uri())).open()) {
      assertNothingIsDoubled(cinnabar, group::killPrimary);
    }
  }

  @Test
  void writesLeaveADemotedPrimaryThatStaysUp() {
    try (RedisSentinel group = RedisSentinel.start();
        Cinnabar cinnabar = patient(Cinnabar.builder(group.uri())).open()) {
      assertNothingIsDoubled(cinnabar, group::demotePrimary);
    }
  }

  @Test
  void clusterReplacesADeadPrimary() {
    try (RedisCluster cluster = RedisCluster.withReplicas();
        RedisStore store = RedisStore.on(cluster)) {
      Cinnabar cinnabar = store.open(Promises::patient);
      Counters.of(cinnabar, "views").add("post-0", 1);
      int slot = cluster.slotOf(store.keys().firstKey());
      assertNothingIsDoubled(cinnabar, () -> cluster.killPrimaryOf(slot));
    }
  }

  /**
   * A lost write could hide a doubled one in a shared total, so each call has a subject of its own.
   */
  private static void assertNothingIsDoubled(Cinnabar cinnabar, Runnable failover) {
    Counters views = Counters.of(cinnabar, "views");
    AtomicLong posts = new AtomicLong();
    Map<String, Long> mostPossible = new ConcurrentHashMap<>();
    Callable<Long> viewANewPost =
        () -> {
          String post = "post-" + posts.incrementAndGet();
          mostPossible.put(post, 1L);
          try {
            return views.add(post, 1);
          } catch (NotAppliedException e) {
            mostPossible.put(post, 0L);
            throw e;
          }
        };

    try (Crowd<Long> crowd = Crowd.start(8, () -> atLast(viewANewPost))) {
      crowd.awaitCalls(200);
      failover.run();
      crowd.awaitCalls(200);
      assertThat(crowd.stop()).containsOnly(1L);
    }

    assertThat(atLast(() -> views.getAll(mostPossible.keySet())))
        .hasSameSizeAs(mostPossible)
        .allSatisfy((post, count) -> assertThat(count).isLessThanOrEqualTo(mostPossible.get(post)));
  }

  @Test
  void idsAndTokensGrowEvenIfTheNewPrimaryHasLostThem() {
    List<Long> ids = new ArrayList<>();
    List<Long> tokens = new ArrayList<>();
    Consumer<Cinnabar> takeSome =
        client -> {
          for (int i = 0; i < 5; i++) {
            ids.add(Sequence.of(client, "orders").next());
            try (Lease lease = Locks.of(client, "orders").acquire("7")) {
              tokens.add(lease.token());
            }
          }
        };

    try (RedisSentinel group = RedisSentinel.start()) {
      try (Cinnabar before = patient(Cinnabar.builder(group.uri())).open()) {
        takeSome.accept(before);
        group.killPrimary();
        forgetEverything(group.primary());
      }
      try (Cinnabar after = patient(Cinnabar.builder(group.uri())).open()) {
        takeSome.accept(after);
      }
    }

    assertOnlyGrows(ids);
    assertOnlyGrows(tokens);
  }

  /** The most that a replica can have missed. */
  private static void forgetEverything(ServerProcess server) {
    try (Wire operator = server.connect()) {
      assertThat(operator.run("FLUSHALL")).isEqualTo("+OK");
    }
  }
}
