package dev.cinnabar.commerce;

import static dev.cinnabar.support.Crowd.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class LotteryReplicaTest {
  private static final List<Tier> PRIZES = List.of(new Tier("car", 1));

  @Test
  void drawReturnsOnlyAResultThatTheReplicaHas() throws Exception {
    try (ServerProcess primary = ServerProcess.redis("--repl-diskless-sync-delay", "0");
        CuttingProxy link = CuttingProxy.to(primary.port());
        ServerProcess replica =
            ServerProcess.redis("--replicaof", "127.0.0.1", Integer.toString(link.port()));
        Wire admin = primary.connect()) {
      await().atMost(PATIENCE).until(() -> admin.run("INFO replication").contains("state=online"));
      try (Cinnabar before = open(primary);
          Cinnabar after = open(replica)) {
        Lottery lottery = Lottery.of(before, "spring");
        lottery.enterAll(List.of("ann", "bob", "cat"));
        link.delayReplies(Duration.ofHours(1));

        Future<Draw> draw = Crowd.start(() -> lottery.draw(PRIZES));
        await().atMost(PATIENCE).until(() -> admin.run("INFO commandstats").contains("_wait:"));
        assertThat(draw).isNotDone();
        link.heal();
        List<String> winners = draw.get().winners("car");

        after.call("REPLICAOF", "NO", "ONE");
        assertThat(Lottery.of(after, "spring").result().orElseThrow().winners("car"))
            .isEqualTo(winners);
      }
    }
  }

  private static Cinnabar open(ServerProcess server) {
    return Cinnabar.builder("redis://127.0.0.1:" + server.port()).timeout(PATIENCE).open();
  }
}
