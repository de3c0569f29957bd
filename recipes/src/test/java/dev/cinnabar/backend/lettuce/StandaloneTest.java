package dev.cinnabar.backend.lettuce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Crowd;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.step.Step;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import io.lettuce.core.RedisClient;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class StandaloneTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Test
  void passwordAndDatabaseAreUsedAndNeverShown() {
    try (ServerProcess server = ServerProcess.redis()) {
      String at = "127.0.0.1:" + server.port();
      try (Cinnabar open = Cinnabar.open("redis://" + at)) {
        open.call("ACL", "SETUSER", "ann", "on", ">s3:cr@t/+", "~*", "+@all");
        open.call("CONFIG", "SET", "requirepass", "plain");
      }
      try (Cinnabar ann = Cinnabar.open("redis://ann:s3:cr%40t/+@" + at + "/3");
          Cinnabar plain = Cinnabar.open("redis://:plain@" + at)) {
        ann.call("SET", "k", "v");
        assertThat(plain.call("INFO", "keyspace").asString()).contains("db3:keys=1");
      }
      assertThatThrownBy(() -> Cinnabar.open("redis://" + at))
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("NOAUTH");
      assertThatThrownBy(() -> Cinnabar.open("redis://ann:hunter2@" + at))
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("WRONGPASS")
          .satisfies(
              e ->
                  assertThat(org.assertj.core.util.Throwables.getStackTrace(e))
                      .doesNotContain("hunter2"));
    }
  }

  @Test
  void wrongKindOfServerIsRefusedAtOpen() {
    try (ServerProcess server = ServerProcess.redis()) {
      assertThatThrownBy(() -> Cinnabar.open("redis-cluster://127.0.0.1:" + server.port()))
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("cluster support disabled");
    }
  }

  @Test
  void borrowedClientIsLeftAsItWas() {
    try (ServerProcess server = ServerProcess.redis();
        RedisClient client = RedisClient.create("redis://127.0.0.1:" + server.port())) {
      try (Cinnabar cinnabar =
          Cinnabar.builder("redis://127.0.0.1:" + server.port()).lettuce(client).open()) {
        Tally tally = new Tally(cinnabar, "t");
        assertThat(Crowd.run(8, 50, () -> tally.add("a", 1))).doesNotHaveDuplicates();
      }
      assertThat(client.getOptions().isAutoReconnect()).isTrue();
      assertThat(client.connect().sync().ping()).isEqualTo("PONG");
    }
  }

  @Test
  void writeWaitsWhileTheServerIsAReplica() throws Exception {
    try (ServerProcess server = ServerProcess.redis();
        ServerProcess other = ServerProcess.redis("--repl-diskless-sync-delay", "600");
        Cinnabar cinnabar =
            Cinnabar.builder("redis://127.0.0.1:" + server.port()).timeout(PATIENCE).open()) {
      Tally tally = new Tally(cinnabar, "t");
      tally.add("a", 1);
      cinnabar.call("REPLICAOF", "127.0.0.1", other.port());
      Future<Long> waiting = Crowd.start(() -> tally.add("a", 1));
      await()
          .atMost(PATIENCE)
          .until(() -> cinnabar.call("INFO", "errorstats").asString().contains("READONLY"));
      cinnabar.call("REPLICAOF", "NO", "ONE");
      assertThat(waiting.get()).isEqualTo(2);
    }
  }

  @Test
  void callWaitsWhileTheServerLoads() throws Exception {
    try (ServerProcess server =
            ServerProcess.redis(
                "--enable-debug-command",
                "yes",
                "--key-load-delay",
                "2000",
                "--loading-process-events-interval-bytes",
                "1024",
                "--rdbcompression",
                "no");
        Cinnabar cinnabar =
            Cinnabar.builder("redis://127.0.0.1:" + server.port()).timeout(PATIENCE).open();
        Wire admin = server.connect()) {
      Tally tally = new Tally(cinnabar, "t");
      tally.add("a", 1);
      admin.call("DEBUG", "POPULATE", "200", "filler", "1024");
      Future<?> reload = Crowd.start(() -> admin.call("DEBUG", "RELOAD"));
      long expected = 1;
      while (!reload.isDone()) {
        assertThat(tally.add("a", 1)).isEqualTo(++expected);
      }
      assertThat(cinnabar.call("INFO", "errorstats").asString()).contains("LOADING");
    }
  }

  @Test
  void fullServerStillRunsStepsThatFreeMemory() {
    try (ServerProcess server = ServerProcess.redis();
        Cinnabar cinnabar = Cinnabar.open("redis://127.0.0.1:" + server.port())) {
      Tally tally = new Tally(cinnabar, "t");
      tally.add("a", 1);
      cinnabar.call("CONFIG", "SET", "maxmemory", 1);
      assertThatThrownBy(() -> tally.add("a", 1))
          .isInstanceOf(RefusedException.class)
          .hasMessageStartingWith("OOM");
      assertThat(tally.kit.run(Step.writeCommand("DEL").on(tally.kit.keys().subject("a"))).asLong())
          .isOne();
    }
  }
}
