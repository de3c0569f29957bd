package dev.cinnabar.cli.migrate;

import static dev.cinnabar.cli.migrate.Migrations.argument;
import static dev.cinnabar.cli.migrate.Migrations.migrate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cli.ChildJvm;
import dev.cinnabar.cli.Main;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.server.Server;
import dev.cinnabar.testing.RedisSentinel;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The executable in a JVM whose heap is smaller than one key. */
class MigrateProcessTest {
  private static final int FIELDS = 4_500;
  private static final String VALUE = "x".repeat(10_000);

  @TempDir Path folder;

  private String options = "-Xmx40m -XX:+UseSerialGC -XX:TieredStopAtLevel=1";

  private Process launch(String... args) throws IOException {
    List<String> command = ChildJvm.command(options, Main.class, "migrate");
    command.addAll(List.of(args));
    return new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
  }

  private String run(int exitCode, String... args) throws IOException {
    Process process = launch(args);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isEqualTo(exitCode);
    return output;
  }

  @Test
  void largeKeyFromAFileSurvivesAKill() throws IOException {
    try (ServerProcess source = ServerProcess.redis();
        ServerProcess target = ServerProcess.redis();
        Wire from = source.connect();
        Wire to = target.connect()) {
      String fill = "for i = 1, ARGV[1] do redis.call('HSET', KEYS[1], i, ARGV[2]) end";
      from.call("EVAL", fill, 1, "large", FIELDS, VALUE);
      from.call("SAVE");
      String file = from.call("CONFIG", "GET", "dir").get(1).text() + "/dump.rdb";
      Files.write(folder.resolve("uris"), List.of(file, argument(target)));

      Process first = launch("@uris");
      try {
        await()
            .pollInterval(Duration.ofMillis(5))
            .atMost(Duration.ofMinutes(2))
            .until(() -> !first.isAlive() || to.call("DBSIZE").asLong() > 0);
      } finally {
        first.destroyForcibly().onExit().join();
      }
      assertThat(to.call("HLEN", "large").asLong()).isIn(0L, (long) FIELDS);

      // Verifying reads the key from a server too.
      assertThat(run(0, "@uris"))
          .contains("Verifying [########################] 100%  1 key", "Migrated 1 key to redis:");
      assertThat(to.call("KEYS", "*").texts()).containsExactly("large");
      assertThat(to.call("HLEN", "large").asLong()).isEqualTo(FIELDS);
    }
  }

  @Test
  void everyTypeGoesToASentinelsPrimaryAndBack() throws IOException {
    Path data = folder.resolve("data");
    try (Cinnabar store = Migrations.open(data)) {
      EveryType.write(store);
    }
    Map<String, String> expected = EveryType.describe(data);
    try (RedisSentinel sentinel = RedisSentinel.start()) {
      String uri = sentinel.uri().replace("#", "/3#");
      Files.write(folder.resolve("uris"), List.of("file:data", uri));
      assertThat(run(0, "@uris")).contains("Migrated 18 keys to " + uri);
      assertThat(EveryType.describe(argument(sentinel.primary()) + "/3")).isEqualTo(expected);

      migrate(uri, folder.resolve("back"));
      assertThat(EveryType.describe(folder.resolve("back"))).isEqualTo(expected);

      assertThatThrownBy(() -> migrate(sentinel.uri(), sentinel.primary()))
          .hasMessageContaining("source is the target");
      assertThatThrownBy(() -> migrate(sentinel.replica(), data)).hasMessageContaining("replica");
      String asServer = sentinel.uri().replaceFirst("-sentinel(://[^,]+).*", "$1");
      assertThatThrownBy(() -> migrate(asServer, data)).hasMessageContaining("is a Sentinel");
    }
  }

  /** The server is Cinnabar's, since a Redis may have been built without TLS. */
  @Test
  void tlsUsesTheJvmsTrustStoreAndItsClientCertificate() throws IOException {
    openssl(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out crt"
            + " -subj /CN=test -addext subjectAltName=IP:127.0.0.1");
    openssl("pkcs12 -export -in crt -inkey key -out id.p12 -passout pass:secret");
    int port = ServerProcess.freePort();
    try (Engine engine =
            Engine.builder()
                .set("bind", "127.0.0.1")
                .set("port", "0")
                .set("tls-port", "" + port)
                .set("tls-cert-file", folder.resolve("crt").toString())
                .set("tls-key-file", folder.resolve("key").toString())
                .set("tls-ca-cert-file", folder.resolve("crt").toString())
                .start();
        Server server = Server.start(engine);
        Cinnabar source = Cinnabar.builder(engine).open();
        Cinnabar target = Cinnabar.builder(engine).database(1).open()) {
      source.call("MSET", "small", 1, "large", "x".repeat(Content.LARGE_BYTES + 1));
      String uri = "rediss://127.0.0.1:" + port;
      assertThatThrownBy(() -> migrate(uri + "/0", uri + "/1"))
          .hasMessageContaining("certification path");

      for (String store : List.of("trustStore", "keyStore")) {
        options +=
            " -Djavax.net.ssl.%1$s=id.p12 -Djavax.net.ssl.%1$sPassword=secret".formatted(store);
      }
      assertThat(run(0, uri + "/0", uri + "/1")).contains("Migrated 2 keys to " + uri);
      assertThat(target.call("STRLEN", "large").asLong()).isEqualTo(Content.LARGE_BYTES + 1);
    }
  }

  private void openssl(String arguments) throws IOException {
    Process openssl =
        new ProcessBuilder(("openssl " + arguments).split(" ")).directory(folder.toFile()).start();
    assertThat(openssl.onExit().join().exitValue()).isZero();
  }

  @Test
  void mistakeEndsWithItsCauseAndCodeTwo() throws IOException {
    assertThat(run(2, "file:dta", "file:copy")).contains("cinnabar: There is no file or directory");
  }
}
