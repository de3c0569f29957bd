package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.patient;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.util.Throwables.getStackTrace;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.support.SelfSigned;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SslOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Properties;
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
    SelfSigned certificate = SelfSigned.in(directory, "ip:127.0.0.1");
    try (CuttingProxy proxy = tlsProxy(certificate);
        RedisClient client = trusting(certificate)) {
      assertWorksAcrossACut(
          Cinnabar.builder(uri("rediss", LOGIN, proxy.port())).lettuce(client), proxy);
    }
  }

  @Test
  void tlsRefusesAnUnknownCertificate() throws Exception {
    try (CuttingProxy proxy = tlsProxy(SelfSigned.in(directory, "ip:127.0.0.1"))) {
      assertThatThrownBy(() -> Cinnabar.open(uri("rediss", LOGIN, proxy.port())))
          .isInstanceOf(NotAppliedException.class)
          .hasStackTraceContaining("certification path");
    }
  }

  @Test
  void tlsRefusesATrustedCertificateOfAnotherHost() throws Exception {
    SelfSigned certificate = SelfSigned.in(directory, "dns:elsewhere.invalid");
    try (CuttingProxy proxy = tlsProxy(certificate);
        RedisClient client = trusting(certificate)) {
      Cinnabar.Builder builder = Cinnabar.builder(uri("rediss", LOGIN, proxy.port()));
      assertThatThrownBy(() -> builder.lettuce(client).open())
          .isInstanceOf(NotAppliedException.class)
          .hasStackTraceContaining("subject alternative names");
    }
  }

  @Test
  void unreadableKeyStoreIsNamedAndStopsOnlyTls() throws Exception {
    Properties before = (Properties) System.getProperties().clone();
    try (CuttingProxy proxy = tlsProxy(SelfSigned.in(directory, "ip:127.0.0.1"))) {
      System.setProperty("javax.net.ssl.keyStore", directory.resolve("absent.p12").toString());
      assertThatThrownBy(() -> Cinnabar.open(uri("rediss", LOGIN, proxy.port())))
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("absent.p12' that javax.net.ssl.keyStore names");
      Cinnabar.open(uri("redis", LOGIN, redis.port())).close();
    } finally {
      System.setProperties(before);
    }
  }

  private CuttingProxy tlsProxy(SelfSigned certificate)
      throws IOException, GeneralSecurityException {
    char[] password = SelfSigned.PASSWORD.toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(certificate.load(), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return CuttingProxy.to(redis.port(), tls.getServerSocketFactory());
  }

  private static RedisClient trusting(SelfSigned certificate) {
    SslOptions tls =
        SslOptions.builder().truststore(certificate.file().toFile(), SelfSigned.PASSWORD).build();
    RedisClient client = RedisClient.create();
    client.setOptions(ClientOptions.builder().sslOptions(tls).build());
    return client;
  }
}
