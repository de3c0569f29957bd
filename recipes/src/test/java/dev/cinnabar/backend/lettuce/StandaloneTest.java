package dev.cinnabar.backend.lettuce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.SelfSigned;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SslOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
          .satisfies(e -> assertThat(Throwables.getStackTrace(e)).doesNotContain("hunter2"));
    }
  }

  @Test
  void heavyCallsThatTravelTogetherGiveWayToOtherClients() {
    try (ServerProcess server = ServerProcess.redis();
        Cinnabar cinnabar = Cinnabar.open("redis://127.0.0.1:" + server.port())) {
      Kit kit = cinnabar.kit("heavy", "calls");
      Call call = Step.writeScript(StandaloneTest.class, "heavy.lua").on(kit.home().common("n"));
      cinnabar.call("CONFIG", "SET", "slowlog-log-slower-than", 500);

      assertThat(kit.runAll(Collections.nCopies(32, call)).get(31).asLong()).isEqualTo(32);
      assertThat(cinnabar.call("SLOWLOG", "LEN").asLong()).as("scripts").isGreaterThanOrEqualTo(8);
    }
  }

  /** Uses the packaged server on the path, as one built from source has no TLS by default. */
  @Test
  void tlsChecksTheCertificate(@TempDir Path directory) throws Exception {
    Path key = directory.resolve("key.pem");
    Path certificate = directory.resolve("certificate.pem");
    selfSign(key, certificate);
    String port = Integer.toString(ServerProcess.freePort());
    try (ServerProcess server =
            ServerProcess.start(
                List.of("redis-server"),
                "--tls-port",
                port,
                "--tls-key-file",
                key.toString(),
                "--tls-cert-file",
                certificate.toString(),
                "--tls-auth-clients",
                "no");
        RedisClient trusting = RedisClient.create()) {
      String uri = "rediss://127.0.0.1:" + port;
      assertThatThrownBy(() -> Cinnabar.open(uri))
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("certif");
      trusting.setOptions(
          ClientOptions.builder()
              .sslOptions(SslOptions.builder().trustManager(certificate.toFile()).build())
              .build());
      try (Cinnabar cinnabar = Cinnabar.builder(uri).timeout(PATIENCE).lettuce(trusting).open()) {
        assertThat(new Tally(cinnabar, "t").add("a", 1)).isOne();
      }
    }
  }

  private static void selfSign(Path key, Path certificate) throws Exception {
    KeyStore store = SelfSigned.in(key.getParent(), "ip:127.0.0.1").load();
    char[] password = SelfSigned.PASSWORD.toCharArray();
    writePem(key, "PRIVATE KEY", store.getKey(SelfSigned.ALIAS, password).getEncoded());
    writePem(certificate, "CERTIFICATE", store.getCertificate(SelfSigned.ALIAS).getEncoded());
  }

  private static void writePem(Path file, String label, byte[] content) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(content);
    Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label));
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
