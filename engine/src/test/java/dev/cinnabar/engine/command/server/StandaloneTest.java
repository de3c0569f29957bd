package dev.cinnabar.engine.command.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StandaloneTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @InBothProtocols
  void answersAsARedisWithoutReplicasOrCluster(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      // Redis's offset moves even without replicas.
      twins.sameAfter(role -> Resp.scalar('$', role.toString().replaceAll("\\d+", "N")), "ROLE");
      twins.run(
          """
          REPLICAOF no one
          WAIT 0 0
          WAIT 1 1
          WAIT x 1
          WAIT 0 -1
          MULTI
          WAIT 1 0
          EXEC
          CLUSTER INFO
          CLUSTER SLOTS
          CLUSTER KEYSLOT a
          CLUSTER WHAT
          READONLY
          READWRITE
          ASKING
          MODULE LIST
          LATENCY LATEST
          LATENCY HISTORY command
          LATENCY RESET
          MEMORY USAGE none
          MEMORY USAGE none SAMPLES 0
          MEMORY USAGE none SAMPLES -1
          MEMORY USAGE none SAMPLES x
          MEMORY USAGE none what
          SLOWLOG GET -2
          SLOWLOG GET 1 2
          """);
    }
  }

  @Test
  void refusesByNameWhatItLacks() {
    assertThat(engine.run("REPLICAOF 127.0.0.1 1"))
        .startsWith("-ERR Cinnabar does not support REPLICAOF: ");
    assertThat(engine.run("PSYNC ? -1")).contains("PSYNC", "Redis or Valkey");
    assertThat(engine.run("MIGRATE 127.0.0.1 1 key 0 1")).contains("MIGRATE", "DUMP and RESTORE");
    assertThat(engine.run("MEMORY PURGE")).contains("does not support MEMORY PURGE");
  }

  @Test
  void refusesSettingsThatWouldPromiseTooMuch() {
    Map.of(
            "cluster-enabled",
            "yes",
            "slaveof",
            "127.0.0.1 1",
            "min-slaves-to-write",
            "1",
            "loadmodule",
            "a.so",
            "rename-command",
            "flushall x",
            "unixsocket",
            "redis.sock",
            "locale-collate",
            "en_US.UTF-8")
        .forEach(
            (name, value) ->
                assertThatThrownBy(() -> Engine.builder().set(name, value).start())
                    .hasMessageContainingAll(name, "Cinnabar does not support it"));
    assertThat(engine.run("CONFIG SET min-replicas-to-write 0")).isEqualTo("+OK");
  }

  @Test
  void inertSettingsHaveTheDefaultsNamesAndLimitsOfRedis() {
    try (Twins twins = new Twins(2)) {
      for (String name : InertSettings.names()) {
        if (twins.theirs().call("CONFIG", "GET", name).items().isEmpty()) {
          assertThat(Twins.REDIS_IS_CURRENT).as("Redis 7.4 knows %s", name).isFalse();
          continue;
        }
        String initial = twins.same("CONFIG", "GET", name).get(1).text();
        twins.same("CONFIG", "GET", name.replace("replica", "slave"));
        // Redis checks each free text in a way of its own.
        if (initial.matches("\\d+|yes|no")) {
          twins.same("CONFIG", "SET", name, "-1");
        }
      }
      twins.configure("lazyfree-lazy-expire", "yes");
      twins.run("CONFIG GET lazyfree-lazy-expire\nCONFIG GET HZ hz\nCONFIG GET H?");
    }
  }
}
