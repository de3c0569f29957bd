package dev.cinnabar.coordination;

import static dev.cinnabar.coordination.Contender.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.step.Reply;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.RedisSentinel;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Real processes, both clients and servers, that are killed, paused and reconfigured. */
class LocksAcrossProcessesTest {
  @Test
  void holdsExcludeEachOtherAndTokensGrowPastKilledAndPausedHolders() throws Exception {
    try (ServerProcess server = ServerProcess.redis()) {
      String uri = "redis://127.0.0.1:" + server.port();
      try (LockingProcess killed = new LockingProcess(uri);
          LockingProcess paused = new LockingProcess(uri);
          LockingProcess survivor = new LockingProcess(uri);
          Cinnabar cinnabar = Cinnabar.open(uri)) {
        cinnabar.call("SET", "count", 0);
        var counting = Stream.of(killed, paused, survivor).map(it -> it.send("count")).toList();
        assertThat(counting).extracting(Contender::result).containsOnly("counted");
        int holds = 3 * LockingProcess.THREADS * LockingProcess.HOLDS;
        assertThat(cinnabar.call("GET", "count").asLong()).isEqualTo(holds);
        List<Long> tokens = new ArrayList<>();
        for (Reply token : cinnabar.call("LRANGE", "tokens", 0, -1).asList()) {
          tokens.add(token.asLong());
        }

        tokens.add(Long.valueOf(killed.send("hold PT1S").result()));
        Contender<String> next = paused.send("hold PT1S");
        killed.signal("KILL");
        tokens.add(Long.valueOf(next.result()));

        next = survivor.send("hold PT1H");
        paused.signal("STOP");
        tokens.add(Long.valueOf(next.result()));
        paused.signal("CONT");

        assertThat(paused.send("release").result()).isEqualTo("lost");
        assertThat(Locks.of(cinnabar, "orders").tryAcquire("7")).isEmpty();
        assertThat(survivor.send("release").result()).isEqualTo("released");
        assertThat(tokens).hasSize(holds + 3).isSorted().doesNotHaveDuplicates();
      }
    }
  }

  @Test
  void lockIsGrantedOnlyWhenTheReplicaHasItAndSoOutlivesThePrimary() throws Exception {
    try (RedisSentinel group = RedisSentinel.start();
        Cinnabar mine = Cinnabar.open(group.uri());
        Cinnabar theirs = Cinnabar.open(group.uri())) {
      Locks locks = Locks.builder(mine, "orders").lease(Duration.ofHours(1)).build();
      Locks others = Locks.of(theirs, "orders");
      locks.acquire("first").close();

      LockingProcess.signal(group.replica().process(), "STOP");
      assertThatThrownBy(() -> locks.acquire("7")).isInstanceOf(OutcomeUnknownException.class);
      LockingProcess.signal(group.replica().process(), "CONT");
      Lease lease = locks.acquire("7");

      group.killPrimary();

      assertThat(patiently().ignoreExceptions().until(() -> others.tryAcquire("7"), any -> true))
          .isEmpty();
      assertThat(lease.release()).isTrue();
      assertThat(others.acquire("7").token()).isGreaterThan(lease.token());
    }
  }

  @Test
  void lockMovesWithItsSlot() {
    try (RedisCluster cluster = RedisCluster.start();
        Cinnabar mine = Cinnabar.open(cluster.uri());
        Cinnabar theirs = Cinnabar.builder(cluster.uri()).timeout(Duration.ofHours(1)).open()) {
      Lease lease = Locks.builder(mine, "orders").lease(Duration.ofHours(1)).build().acquire("7");
      Locks others = Locks.of(theirs, "orders");
      int slot = mine.kit("lock", "orders").keys().subject("7").slot();
      RedisCluster.Migration migration = cluster.beginMigration(slot);
      migration.moveKeys(1);
      try (Wire source = cluster.primaryOf(slot).connect()) {
        var attempt = Contender.start(() -> others.tryAcquire("7"));
        patiently()
            .until(
                () -> source.call("INFO", "errorstats").text().matches("(?s).*(TRYAGAIN|ASK).*"));
        migration.finish();
        assertThat(attempt.result()).isEmpty();
      }

      assertThat(lease.release()).isTrue();
      assertThat(others.acquire("7").token()).isGreaterThan(lease.token());
    }
  }
}
