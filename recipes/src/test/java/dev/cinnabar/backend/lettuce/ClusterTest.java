package dev.cinnabar.backend.lettuce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.RedisStore;
import dev.cinnabar.testing.RedisCluster;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @AutoClose private static final RedisCluster CLUSTER = RedisCluster.withReplicas();
  @AutoClose private final RedisStore store = RedisStore.on(CLUSTER);
  private final Tally tally = new Tally(store.open(options -> options.timeout(PATIENCE)), "t");

  @Test
  void bulkCallsCrossSlotsAndKeepTheirOrder() {
    List<Call> calls =
        IntStream.range(0, 20_000).mapToObj(i -> tally.adding("id" + i % 100, 1)).toList();
    assertThat(tally.kit.runAll(calls).stream().map(Reply::asLong).toList())
        .isEqualTo(IntStream.range(0, 20_000).mapToObj(i -> i / 100 + 1L).toList());
  }

  @Test
  void slotsAreThoseOfTheServer() {
    for (String key : List.of("a", "{a}b", "a}b", "{}", "{}{a}", "a{", "x{y}{z}", "{{a}}")) {
      assertThat(Key.named(key).slot()).as(key).isEqualTo(CLUSTER.slotOf(key));
    }
  }

  @Test
  void callsOutlastAMigration() throws Exception {
    Key key = tally.kit.keys().subject("hot");
    tally.add("hot", 1);
    RedisCluster.Migration migration = CLUSTER.beginMigration(key.slot());
    assertThat(Crowd.run(4, 25, () -> tally.add("hot", 1))).doesNotHaveDuplicates();

    Future<List<Long>> during = Crowd.start(() -> Crowd.run(4, 100, () -> tally.add("hot", 1)));
    migration.moveKeys(1);
    assertThat(tally.get("hot")).isGreaterThan(100);
    migration.moveKeys(1000);
    assertThat(tally.get("hot")).isGreaterThan(100);
    migration.finish();

    assertThat(during.get()).doesNotHaveDuplicates();
    assertThat(tally.get("hot")).isEqualTo(501);
  }

  @Test
  void batchInAMigratingSlotNeverFailsHalfWay() {
    Step pop = Step.writeCommand("LPOP");
    Key list = tally.kit.home().common("list");
    tally.kit.run(pop.on(list));
    tally.kit.run(Step.writeCommand("RPUSH").on(list).with("only"));
    RedisCluster.Migration migration = CLUSTER.beginMigration(list.slot());
    Future<List<Reply>> pops =
        Crowd.start(() -> tally.kit.runAll(List.of(pop.on(list), pop.on(list))));
    await()
        .atMost(PATIENCE)
        .until(() -> !tally.kit.run(Step.readCommand("EXISTS").on(list)).asBoolean());
    migration.finish();
    assertThat(pops).succeedsWithin(PATIENCE).hasToString("[only, (nil)]");
  }

  @Test
  void writeThatAReplicaConfirmedSurvivesItsPrimary() {
    try (RedisCluster cluster = RedisCluster.withReplicas();
        Cinnabar cinnabar = Cinnabar.builder(cluster.uri()).timeout(PATIENCE).open()) {
      Tally counts = new Tally(cinnabar, "t");
      counts.kit.run(counts.adding("a", 1).awaitingReplica());
      cluster.killPrimaryOf(counts.kit.keys().subject("a").slot());
      assertThat(counts.add("a", 1)).isEqualTo(2);
    }
  }
}
