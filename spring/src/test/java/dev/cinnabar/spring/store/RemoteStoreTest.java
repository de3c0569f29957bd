package dev.cinnabar.spring.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.server.Server;
import dev.cinnabar.spring.Applications;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.RedisSentinel;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.RedisStaticMasterReplicaConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

@ExtendWith(OutputCaptureExtension.class)
class RemoteStoreTest {
  private static final String PASSWORD = "p@ss w+rd%/#";
  private static final String ENCODED = "p%40ss%20w%2Brd%25%2F%23";

  @AutoClose
  private static final ServerProcess REDIS =
      ServerProcess.redis(
          "--requirepass", PASSWORD, "--user", "ann", "on", ">pw", "~*", "&*", "+@all");

  private static ApplicationContextRunner with(String... settings) {
    return Applications.plain().withPropertyValues(settings);
  }

  /** Gives a key that was written by the Cinnabar and read by the template. */
  private static String assertOneRemoteStore(ApplicationContextRunner application) {
    String key = UUID.randomUUID().toString();
    application.run(
        app -> {
          Cinnabar cinnabar = app.getBean(Cinnabar.class);
          cinnabar.call("SET", key, "hello");

          assertThat(app.getBean(Store.class)).isInstanceOf(RemoteStore.class);
          assertThat(app.getBean(StringRedisTemplate.class).opsForValue().get(key))
              .isEqualTo("hello");
          assertThat(Counters.of(cinnabar, "views").add(key, 1)).isOne();
        });
    return key;
  }

  private static void assertInDatabase(int database, String key) {
    try (Wire wire = REDIS.connect()) {
      wire.call("AUTH", PASSWORD);
      wire.call("SELECT", database);
      assertThat(wire.call("EXISTS", key).asLong()).isOne();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lettuce", "jedis"})
  void recipesFollowHostPasswordAndDatabase(String client, CapturedOutput log) {
    String key =
        assertOneRemoteStore(
            with(
                "spring.data.redis.client-type=" + client,
                "spring.data.redis.host=127.0.0.1",
                "spring.data.redis.port=" + REDIS.port(),
                "spring.data.redis.password=" + PASSWORD,
                "spring.data.redis.database=3"));

    assertInDatabase(3, key);
    assertThat(log.getOut())
        .contains("Cinnabar uses redis://***@127.0.0.1:%d/3".formatted(REDIS.port()))
        .doesNotContain(PASSWORD, ENCODED);
  }

  @Test
  void recipesFollowAUrl() {
    String url = "spring.data.redis.url=redis://ann:pw@127.0.0.1:%d/4".formatted(REDIS.port());
    assertInDatabase(4, assertOneRemoteStore(with(url)));
  }

  @Test
  void templateFollowsTheUri() {
    String uri = "cinnabar.uri=redis://:%s@127.0.0.1:%d/5".formatted(ENCODED, REDIS.port());
    assertInDatabase(5, assertOneRemoteStore(with(uri)));
  }

  @Test
  void eachKeepsItsOwnServerIfBothAreNamed() {
    String address = "redis://ann:pw@127.0.0.1:" + REDIS.port();
    with("cinnabar.uri=" + address + "/6", "spring.data.redis.url=" + address + "/7")
        .run(
            app -> {
              app.getBean(Cinnabar.class).call("SET", "recipe", "x");
              app.getBean(StringRedisTemplate.class).opsForValue().set("template", "x");
            });

    assertInDatabase(6, "recipe");
    assertInDatabase(7, "template");
  }

  @Test
  void recipesFollowTheApplicationsOwnFactory() {
    var server = new RedisStandaloneConfiguration("127.0.0.1", REDIS.port());
    server.setPassword(PASSWORD);
    var application =
        with().withBean(LettuceConnectionFactory.class, () -> new LettuceConnectionFactory(server));

    assertInDatabase(0, assertOneRemoteStore(application));
  }

  @Test
  void factoryWithoutOneAddressAsksForTheUri() {
    var servers = new RedisStaticMasterReplicaConfiguration("127.0.0.1", REDIS.port());
    with()
        .withBean(LettuceConnectionFactory.class, () -> new LettuceConnectionFactory(servers))
        .run(app -> assertThat(app).getFailure().hasMessageEndingWith("set cinnabar.uri"));
  }

  @Test
  void refusedLoginStopsTheStartAndNeverFallsBack() {
    with("spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + REDIS.port())
        .run(
            app ->
                assertThat(app)
                    .getFailure()
                    .hasStackTraceContaining(NotAppliedException.class.getName())
                    .hasMessageContaining("NOAUTH"));
  }

  @Test
  void sentinelIsNamedEitherWay() {
    try (RedisSentinel sentinel = RedisSentinel.start()) {
      String nodes = sentinel.uri().replaceAll(".*//|#.*", "");
      assertOneRemoteStore(with("cinnabar.uri=" + sentinel.uri()));
      assertOneRemoteStore(
          with(
              "spring.data.redis.sentinel.master=" + RedisSentinel.NAME,
              "spring.data.redis.sentinel.nodes=" + nodes));
    }
  }

  @Test
  void clusterIsNamedEitherWay() {
    try (RedisCluster cluster = RedisCluster.start()) {
      assertOneRemoteStore(with("cinnabar.uri=" + cluster.uri()));
      assertOneRemoteStore(
          with("spring.data.redis.cluster.nodes[0]=127.0.0.1:" + cluster.primaryOf(0).port()));
    }
  }

  /** The server is Cinnabar's, since a Redis may have been built without TLS. */
  @Test
  void tlsUsesTheApplicationsBundle(@TempDir Path folder) throws IOException {
    makeCertificate(folder);
    int port = ServerProcess.freePort();
    String bundle = "spring.ssl.bundle.pem.own.truststore.certificate=file:" + folder + "/crt";
    String url = "rediss://127.0.0.1:" + port;
    try (Engine engine =
            Engine.builder()
                .set("port", "0")
                .set("tls-port", Integer.toString(port))
                .set("tls-cert-file", folder + "/crt")
                .set("tls-key-file", folder + "/key")
                .set("tls-auth-clients", "no")
                .start();
        Server server = Server.start(engine)) {
      assertThat(server.addresses()).isEmpty();
      assertOneRemoteStore(with(bundle, "cinnabar.uri=" + url, "cinnabar.ssl-bundle=own"));
      var following =
          with(bundle, "spring.data.redis.url=" + url, "spring.data.redis.ssl.bundle=own");
      assertOneRemoteStore(following);
      assertOneRemoteStore(following.withPropertyValues("spring.data.redis.client-type=jedis"));
    }
  }

  private static void makeCertificate(Path folder) throws IOException {
    String command =
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key"
            + " -out crt -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    Process openssl = new ProcessBuilder(command.split(" ")).directory(folder.toFile()).start();
    assertThat(openssl.onExit().join().exitValue()).isZero();
  }
}
