package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.patient;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SslOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Passwords and TLS. The proxy ends TLS, since a Redis may have been built without it. */
class SecureConnectionsTest {
  private static final String LOGIN = ":p%40ss%20word@";
  private static final String STORE_PASSWORD = "for-this-test";

  @AutoClose private final ServerProcess redis = ServerProcess.redis("--requirepass", "p@ss word");
  @TempDir Path directory;

  private static String uri(String scheme, String login, int port) {
    return scheme + "://" + login + "127.0.0.1:" + port;
  }

  private static void assertWorksAcrossACut(Cinnabar.Builder builder, CuttingProxy proxy) {
    try (Cinnabar cinnabar = patient(builder).open()) {
      Counters views = Counters.of(cinnabar, "views");
      assertThat(views.add("post", 1)).isOne();
      proxy.dropNextReplyTo("post");
      assertThat(views.add("post", 1)).isEqualTo(2);
      assertThat(proxy.droppedReplies()).isOne();
    }
  }

  @Test
  void passwordIsSentOnEveryConnection() {
    try (CuttingProxy proxy = CuttingProxy.to(redis.port())) {
      assertWorksAcrossACut(Cinnabar.builder(uri("redis", LOGIN, proxy.port())), proxy);
    }
  }

  @Test
  void userNeedsOnlyItsNamespaceAndNoDangerousCommand() {
    try (Wire operator = redis.connect();
        CuttingProxy proxy = CuttingProxy.to(redis.port())) {
      operator.call("AUTH", "p@ss word");
      assertThat(operator.run("ACL SETUSER shop on >secret ~shop:* &shop:* +@all -@dangerous"))
          .isEqualTo("+OK");
      assertWorksAcrossACut(
          Cinnabar.builder(uri("redis", "shop:secret@", proxy.port())).namespace("shop"), proxy);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ":hunter2@", "nobody:hunter2@"})
  void badLoginIsRefusedAtOpeningAndNoPasswordIsShown(String login) {
    assertThatThrownBy(() -> Cinnabar.open(uri("redis", login, redis.port())))
        .isInstanceOf(NotAppliedException.class)
        .hasMessageContaining("127.0.0.1:" + redis.port())
        .hasMessageFindingMatch("NOAUTH|WRONGPASS")
        .satisfies(failure -> assertThat(getStackTrace(failure)).doesNotContain("hunter2"));
  }

  @Test
  void tlsWorksWithATrustedCertificate() throws Exception {
    Path certificate = certificateFor("ip:127.0.0.1");
    try (CuttingProxy proxy = tlsProxy(certificate);
        RedisClient client = trusting(certificate)) {
      assertWorksAcrossACut(
          Cinnabar.builder(uri("rediss", LOGIN, proxy.port())).lettuce(client), proxy);
    }
  }

  @Test
  void tlsRefusesAnUnknownCertificate() throws Exception {
    try (CuttingProxy proxy = tlsProxy(certificateFor("ip:127.0.0.1"))) {
      assertThatThrownBy(() -> Cinnabar.open(uri("rediss", LOGIN, proxy.port())))
          .isInstanceOf(NotAppliedException.class)
          .hasStackTraceContaining("certification path");
    }
  }

  @Test
  void tlsRefusesATrustedCertificateOfAnotherHost() throws Exception {
    Path certificate = certificateFor("dns:elsewhere.invalid");
    try (CuttingProxy proxy = tlsProxy(certificate);
        RedisClient client = trusting(certificate)) {
      Cinnabar.Builder builder = Cinnabar.builder(uri("rediss", LOGIN, proxy.port()));
      assertThatThrownBy(() -> builder.lettuce(client).open())
          .isInstanceOf(NotAppliedException.class)
          .hasStackTraceContaining("subject alternative names");
    }
  }

  /** Makes a key store with a self-signed certificate. */
  private Path certificateFor(String name) throws IOException, InterruptedException {
    Path file = directory.resolve("server.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test"));
    command.addAll(List.of("-ext", "SAN=" + name));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", STORE_PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();
    return file;
  }

  private CuttingProxy tlsProxy(Path certificate) throws IOException, GeneralSecurityException {
    char[] password = STORE_PASSWORD.toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(certificate.toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return CuttingProxy.to(redis.port(), tls.getServerSocketFactory());
  }

  private static RedisClient trusting(Path certificate) {
    SslOptions tls = SslOptions.builder().truststore(certificate.toFile(), STORE_PASSWORD).build();
    RedisClient client = RedisClient.create();
    client.setOptions(ClientOptions.builder().sslOptions(tls).build());
    return client;
  }
}
