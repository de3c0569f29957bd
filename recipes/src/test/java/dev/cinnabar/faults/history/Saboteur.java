package dev.cinnabar.faults.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Breaks a Cluster in seeded ways, and knows when that may have lost writes. */
final class Saboteur {
  private static final double LOST_REPLIES = 0.02;
  private static final int MOVES_PER_ROUND = 4;

  final Losses losses = new Losses();

  private final RedisCluster cluster;
  private final Random random;
  private int rounds;

  Saboteur(RedisCluster cluster, long seed) {
    this.cluster = cluster;
    random = new Random(seed);
  }

  /** Moves slots, cuts or silences connections, loses replies, and kills a primary. */
  void round() {
    if (rounds % 3 == 2) {
      anyProxy().discardTrafficOfOpenConnections();
      pause(8_000);
      heal();
    }
    for (CuttingProxy proxy : cluster.proxies()) {
      proxy.dropRepliesAtRandom(random.nextLong(), LOST_REPLIES, "EVAL");
    }
    for (int i = 0; i < MOVES_PER_ROUND; i++) {
      move(busySlot());
      anyProxy().cutAll();
      pause(200);
    }
    failOver(busySlot(), rounds++ % 2 == 0);
  }

  private CuttingProxy anyProxy() {
    return cluster.proxies().get(random.nextInt(cluster.proxies().size()));
  }

  /** Most slots are empty. Every step that is in use has a reply key, so those lead to the rest. */
  private int busySlot() {
    while (true) {
      ServerProcess node = cluster.primaries().get(random.nextInt(cluster.primaries().size()));
      Resp key = ask(node, "RANDOMKEY");
      if (!key.isNil()) {
        return cluster.slotOf(key.text());
      }
    }
  }

  private void move(int slot) {
    RedisCluster.Migration migration = cluster.beginMigration(slot);
    for (int i = 0; i < 4; i++) {
      pause(100);
      migration.moveKeys(1 + random.nextInt(10));
    }
    migration.moveKeys(Integer.MAX_VALUE);
    pause(100);
    migration.finish();
  }

  /** On loopback a replica is hardly ever behind, unless it is kept from its primary. */
  private void failOver(int slot, boolean replicaLags) {
    ServerProcess primary = cluster.primaryOf(slot);
    ServerProcess replica = cluster.replicaOf(slot);
    long confirmed = System.nanoTime();
    long written = offset(primary, "master_repl_offset");
    await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Crowd.PATIENCE)
        .until(() -> offset(replica, "slave_repl_offset") >= written);
    if (replicaLags) {
      ask(replica, "CONFIG", "SET", "masterauth", "refused");
      ask(primary, "CLIENT", "KILL", "TYPE", "replica");
      pause(1_500);
    }
    cluster.killPrimaryOf(slot, () -> pause(2_500));
    losses.add(confirmed, System.nanoTime());
    cluster.replaceReplicaOf(slot);
  }

  void heal() {
    cluster.proxies().forEach(CuttingProxy::heal);
  }

  @Override
  public String toString() {
    return "%d primaries killed, %d slots moved".formatted(rounds, rounds * MOVES_PER_ROUND);
  }

  private void pause(int mostMillis) {
    LockSupport.parkNanos(random.nextInt(mostMillis / 4, mostMillis) * 1_000_000L);
  }

  private static long offset(ServerProcess node, String field) {
    String info = ask(node, "INFO", "replication").text();
    return Long.parseLong(info.split(field + ":", -1)[1].split("\r", -1)[0]);
  }

  private static Resp ask(ServerProcess node, Object... command) {
    try (Wire wire = node.connect()) {
      Resp reply = wire.call(command);
      assertThat(reply.isError()).as("%s", reply).isFalse();
      return reply;
    }
  }
}
