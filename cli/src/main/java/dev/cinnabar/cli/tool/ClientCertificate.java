package dev.cinnabar.cli.tool;

import dev.cinnabar.Cinnabar;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.SslOptions;
import io.lettuce.core.metrics.CommandLatencyRecorder;
import io.lettuce.core.resource.ClientResources;
import java.io.File;
import java.security.KeyStore;
import org.jspecify.annotations.Nullable;

/**
 * The certificate in the JVM's key store, which a server with TLS asks for by default. Lettuce
 * heeds the JVM's trust store by itself, but not its key store.
 */
final class ClientCertificate {
  private static final String PROPERTY = "javax.net.ssl.keyStore";

  /** It never connects, and lasts as long as the process. */
  private static @Nullable RedisClient model;

  private ClientCertificate() {}

  static synchronized Cinnabar.Builder addTo(Cinnabar.Builder builder) {
    String file = System.getProperty(PROPERTY, "");
    if (file.isEmpty()) {
      return builder;
    }
    if (model == null) {
      model = clientWith(new File(file));
    }
    return builder.lettuce(model);
  }

  private static RedisClient clientWith(File keyStore) {
    SslOptions tls =
        SslOptions.builder()
            .keyStoreType(System.getProperty(PROPERTY + "Type", KeyStore.getDefaultType()))
            .keystore(keyStore, System.getProperty(PROPERTY + "Password", "").toCharArray())
            .build();
    RedisClient client =
        RedisClient.create(
            ClientResources.builder()
                .commandLatencyRecorder(CommandLatencyRecorder.disabled())
                .build());
    client.setOptions(ClientOptions.builder().sslOptions(tls).build());
    return client;
  }
}
