package dev.cinnabar.server;

import static dev.cinnabar.server.Certificates.run;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  @TempDir static Path folder;
  private static Certificates rsa;
  private static Certificates ec;

  private Engine engine;
  private Server server;
  private int port;

  @BeforeAll
  static void makeCertificates() throws Exception {
    rsa = Certificates.make(folder, "rsa", "RSA");
    ec = Certificates.make(folder, "ec", "EC");
  }

  /** Unless the settings say otherwise, the server is {@link #rsa} and trusts {@link #ec}. */
  private void start(Object... settings) throws IOException {
    stop();
    port = ServerProcess.freePort();
    Engine.Builder builder =
        Engine.builder()
            .set("port", "0")
            .set("tls-port", "" + port)
            .set("tls-cert-file", rsa.certificate().toString())
            .set("tls-key-file", rsa.key().toString())
            .set("tls-ca-cert-file", ec.certificate().toString());
    for (int i = 0; i < settings.length; i += 2) {
      builder.set(settings[i].toString(), settings[i + 1].toString());
    }
    engine = builder.start();
    server = Server.start(engine);
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
      server = null;
    }
    if (engine != null) {
      engine.close();
      engine = null;
    }
  }

  private SSLSocket socket(Certificates client, Certificates trusted) throws Exception {
    return (SSLSocket) client.trusting(trusted).getSocketFactory().createSocket("127.0.0.1", port);
  }

  private SSLSession ping(Certificates client, Certificates trusted) throws Exception {
    SSLSocket socket = socket(client, trusted);
    try (SocketWire wire = new SocketWire(socket)) {
      assertThat(wire.run("PING")).isEqualTo("+PONG");
      return socket.getSession();
    }
  }

  @Test
  void lettuceMovesLargeValuesAndThereIsNoPlainPort() throws IOException {
    start();
    assertThat(server.addresses()).isEmpty();
    SslOptions ssl =
        SslOptions.builder()
            .jdkSslProvider()
            .keystore(ec.store().toFile(), Certificates.PASSWORD.toCharArray())
            .trustManager(rsa.certificate().toFile())
            .build();
    RedisURI uri = RedisURI.builder().withHost("127.0.0.1").withPort(port).withSsl(true).build();
    try (RedisClient client = RedisClient.create(uri)) {
      client.setOptions(ClientOptions.builder().sslOptions(ssl).build());
      try (var connection = client.connect()) {
        String large = "0123456789".repeat(500_000);
        connection.sync().set("k", large);
        assertThat(connection.sync().get("k").equals(large)).isTrue();
      }
    }
  }

  @Test
  void redisCliTalksTlsBesideAPlainPort() throws IOException {
    start("port", ServerProcess.freePort());
    Object[] arguments = {
      "--tls -p " + port + " --cacert",
      rsa.certificate(),
      "--cert",
      ec.certificate(),
      "--key",
      ec.key(),
      "set k v"
    };
    assertThat(run("redis-cli", arguments)).isEqualTo("OK\n");
    try (SocketWire plain = SocketWire.connect(server.port())) {
      assertThat(plain.call("GET", "k").text()).isEqualTo("v");
      assertThat(plain.run("CONFIG SET tls-port 1")).endsWith("changing it takes a restart");
    }
  }

  @Test
  void clientNeedsATrustedCertificateUnlessToldOtherwise() throws Exception {
    start();
    assertThatThrownBy(() -> ping(rsa, rsa)).hasCauseInstanceOf(IOException.class);
    start("tls-auth-clients", "optional");
    ping(rsa, rsa);
    start("tls-auth-clients", "no", "tls-ca-cert-file", "");
    ping(rsa, rsa);
  }

  @Test
  void authoritiesMayLieInADirectory() throws Exception {
    Path directory = Files.createDirectory(folder.resolve("authorities"));
    Files.copy(ec.certificate(), directory.resolve("client.crt"));
    assertThatThrownBy(() -> start("tls-ca-cert-file", "", "tls-ca-cert-dir", directory))
        .hasMessageContaining("openssl rehash");
    run("openssl", "rehash", directory);
    start("tls-ca-cert-file", "", "tls-ca-cert-dir", directory);
    ping(ec, rsa);
  }

  @Test
  void plainClientAndStalledHandshakeDisturbNobody() throws Exception {
    start("maxclients", 1);
    try (SocketWire stalled = SocketWire.connect(port);
        SocketWire plain = SocketWire.connect(port)) {
      stalled.sendRaw(new byte[] {0x16, 3, 1, 2, 0, 1});
      assertThatThrownBy(() -> plain.run("SET k v")).isInstanceOf(RuntimeException.class);
      try (SocketWire wire = new SocketWire(socket(ec, rsa))) {
        assertThat(wire.run("DBSIZE")).isEqualTo(":0");
        assertThat(wire.run("QUIT")).isEqualTo("+OK");
      }
    }
  }

  @Test
  void readsTheFormsOfKeyThatOpensslWrites() throws Exception {
    Path key = folder.resolve("converted.key");
    for (Certificates each : new Certificates[] {rsa, ec}) {
      for (String form : new String[] {"-traditional", "-aes256 -passout pass:s3cret"}) {
        run("openssl", "pkey " + form + " -in", each.key(), "-out", key);
        start(
            "tls-cert-file",
            each.certificate(),
            "tls-key-file",
            key,
            "tls-key-file-pass",
            "s3cret");
        ping(ec, each);
      }
    }
    assertThatThrownBy(() -> start("tls-key-file", key, "tls-key-file-pass", "wrong"))
        .hasMessageEndingWith("tls-key-file-pass is not its password");
    assertThatThrownBy(() -> start("tls-key-file", key)).hasMessageEndingWith("tls-key-file-pass");
    run("openssl", "pkey -traditional -aes256 -passout pass:s3cret -in", rsa.key(), "-out", key);
    assertThatThrownBy(() -> start("tls-key-file", key, "tls-key-file-pass", "s3cret"))
        .hasMessageContaining("openssl pkcs8 -topk8");
  }

  @Test
  void certificateIsRenewedWhileClientsStay() throws Exception {
    Path certificate = Files.copy(rsa.certificate(), folder.resolve("live.crt"));
    Path key = Files.copy(rsa.key(), folder.resolve("live.key"));
    start("tls-cert-file", certificate, "tls-key-file", key);
    try (SocketWire wire = new SocketWire(socket(ec, rsa))) {
      assertThat(wire.run("CONFIG SET tls-cert-file " + ec.certificate())).contains("not the key");
      ping(ec, rsa);
      Files.copy(ec.certificate(), certificate, REPLACE_EXISTING);
      Files.copy(ec.key(), key, REPLACE_EXISTING);
      assertThat(wire.run("CONFIG SET tls-cert-file " + certificate)).isEqualTo("+OK");
      assertThat(ping(ec, ec).getPeerPrincipal().getName()).isEqualTo("CN=ec");
      assertThat(wire.run("PING")).isEqualTo("+PONG");
    }
  }

  @Test
  void certificateAndKeyMoveToNewFilesTogetherOrNotAtAll() throws Exception {
    start();
    String renewal = "CONFIG SET tls-cert-file " + ec.certificate() + " tls-key-file " + ec.key();
    try (SocketWire wire = new SocketWire(socket(ec, rsa))) {
      assertThat(wire.run(renewal + " tls-session-caching no")).contains("always caches");
      assertThat(ping(ec, rsa).getPeerPrincipal().getName()).isEqualTo("CN=rsa");
      assertThat(wire.run(renewal)).isEqualTo("+OK");
      assertThat(ping(ec, ec).getPeerPrincipal().getName()).isEqualTo("CN=ec");
    }
  }

  @Test
  void protocolsAndCiphersGoByOpensslNames() throws Exception {
    start("tls-protocols", "tlsv1.2", "tls-ciphers", "ECDHE-RSA-AES128-GCM-SHA256:!aNULL");
    assertThat(ping(ec, rsa).getCipherSuite()).isEqualTo("TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256");
    start("tls-ciphers", "DEFAULT:!MEDIUM", "tls-ciphersuites", "TLS_CHACHA20_POLY1305_SHA256");
    assertThat(ping(ec, rsa).getCipherSuite()).isEqualTo("TLS_CHACHA20_POLY1305_SHA256");
  }

  @Test
  void mistakesStopTheStartByName() {
    refused("tls-port", 0, "set 'port' or 'tls-port'");
    refused("tls-cert-file", "", "TLS needs the setting tls-cert-file");
    refused("tls-cert-file", "missing.crt", "tls-cert-file missing.crt: No such file");
    refused("tls-cert-file", rsa.key(), "no certificate in PEM form");
    refused("tls-key-file", rsa.certificate(), "no private key in PEM form");
    refused("tls-key-file", ec.key(), "not the key of tls-cert-file");
    refused("tls-ca-cert-file", "", "set tls-auth-clients no");
    refused("tls-protocols", "TLSv1.1 TLSv1.2", "'TLSv1.1' in tls-protocols");
    refused("tls-ciphers", "ECDHE+AESGCM", "'ECDHE+AESGCM' in tls-ciphers");
  }

  private void refused(String setting, Object value, String message) {
    assertThatThrownBy(() -> start(setting, value))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
