package dev.cinnabar.faults.history;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ChildJvm;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.RedisCluster;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Its size and seed are {@code history.rounds}, {@code history.processes}, {@code history.seed}.
 */
class ClusterHistoryTest {
  private static final int ROUNDS = Integer.getInteger("history.rounds", 1);
  private static final int PROCESSES = Integer.getInteger("history.processes", 2);
  private static final long SEED = Long.getLong("history.seed", 1);

  @TempDir private Path folder;
  private final MeterRegistry meters = new SimpleMeterRegistry();

  @Test
  void recipesKeepTheirPromisesWhilePrimariesDieSlotsMoveAndConnectionsBreak() throws Exception {
    // A busy machine must not start a failover that the history does not know of.
    try (RedisCluster cluster = RedisCluster.behindProxies("--cluster-node-timeout", "120000")) {
      Saboteur saboteur = new Saboteur(cluster, SEED);
      List<ChildJvm> customers = new ArrayList<>();
      try {
        for (int process = 0; process < PROCESSES; process++) {
          customers.add(ChildJvm.start(Customer.class, cluster.uri(), folder, process, PROCESSES));
        }
        awaitEveryWorkload();
        for (int round = 0; round < ROUNDS; round++) {
          saboteur.round();
        }
        saboteur.heal();
        awaitEveryWorkload();
        for (ChildJvm customer : customers) {
          assertThat(customer.finish()).isZero();
        }
      } finally {
        customers.forEach(ChildJvm::close);
      }
      System.out.println("Seed " + SEED + ": " + saboteur);
      check(cluster, saboteur.losses);
    }
  }

  /** Every workload of every process must get an op done from now on. */
  private void awaitEveryWorkload() {
    long now = System.nanoTime();
    await()
        .atMost(Crowd.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(
                        history().stream()
                            .filter(op -> op.isDone() && op.start() > now)
                            .map(op -> op.workload() + op.process())
                            .distinct())
                    .hasSize(PROCESSES * Workload.COUNT));
  }

  private void check(RedisCluster cluster, Losses losses) throws IOException {
    List<Op> history = history();
    assertThat(history).filteredOn(op -> op.outcome() == Op.Outcome.BROKEN).isEmpty();
    try (Cinnabar cinnabar =
        Cinnabar.builder(cluster.uri()).timeout(Crowd.PATIENCE).meters(meters).open()) {
      Workload.all(cinnabar, meters, folder)
          .forEach(
              (name, workload) -> {
                List<Op> ops = history.stream().filter(op -> op.workload().equals(name)).toList();
                Map<Op.Outcome, Long> outcomes =
                    ops.stream().collect(groupingBy(Op::outcome, TreeMap::new, counting()));
                System.out.println(name + " " + outcomes + ": " + workload.check(ops, losses));
              });
    }
  }

  /** The lines that are whole so far. */
  private List<Op> history() throws IOException {
    List<Op> history = new ArrayList<>();
    for (int process = 0; process < PROCESSES; process++) {
      Path file = Customer.historyOf(folder, process);
      String text = Files.exists(file) ? Files.readString(file) : "";
      text.substring(0, text.lastIndexOf('\n') + 1).lines().map(Op::parse).forEach(history::add);
    }
    return history;
  }
}
