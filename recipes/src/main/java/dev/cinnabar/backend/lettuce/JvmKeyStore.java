package dev.cinnabar.backend.lettuce;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.SslOptions;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;

/**
 * The certificate in the JVM's key store, which a server with TLS asks for by default. Lettuce
 * heeds the JVM's trust store by itself, but not its key store.
 */
final class JvmKeyStore {
  private static final String PROPERTY = "javax.net.ssl.keyStore";

  /** The JVM's name for a store that is no file, such as a hardware token. */
  private static final String NO_FILE = "NONE";

  private JvmKeyStore() {}

  /** The store is read for each connection with TLS, so a renewed certificate needs no restart. */
  static SslOptions unlessSet(SslOptions given) {
    return given.equals(ClientOptions.DEFAULT_SSL_OPTIONS)
        ? given.mutate().sslContext(JvmKeyStore::addTo).build()
        : given;
  }

  private static void addTo(SslContextBuilder tls) {
    String file = System.getProperty(PROPERTY, "");
    if (file.isEmpty()) {
      return;
    }
    try {
      tls.keyManager(keysIn(file));
    } catch (IOException | GeneralSecurityException e) {
      // With a cause, the failure would be told by that cause's message, which names no property.
      throw new IllegalStateException(
          "Cannot read the key store '%s' that %s names: %s".formatted(file, PROPERTY, e));
    }
  }

  private static KeyManagerFactory keysIn(String file)
      throws IOException, GeneralSecurityException {
    String type = System.getProperty(PROPERTY + "Type", KeyStore.getDefaultType());
    String provider = System.getProperty(PROPERTY + "Provider", "");
    char[] password = System.getProperty(PROPERTY + "Password", "").toCharArray();
    KeyStore store =
        provider.isEmpty() ? KeyStore.getInstance(type) : KeyStore.getInstance(type, provider);
    try (InputStream in = file.equals(NO_FILE) ? null : Files.newInputStream(Path.of(file))) {
      store.load(in, password);
    }
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    return keys;
  }
}
