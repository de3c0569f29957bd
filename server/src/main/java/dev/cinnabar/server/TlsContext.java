package dev.cinnabar.server;

import dev.cinnabar.engine.conf.TlsSettings;
import dev.cinnabar.engine.conf.TlsSettings.ClientCheck;
import dev.cinnabar.engine.config.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** The {@code tls-*} settings and their files as they were at one moment, ready for handshakes. */
record TlsContext(SSLContext context, SSLParameters parameters) {
  /** Throws {@link IllegalArgumentException} with the setting that is at fault. */
  static TlsContext load(TlsSettings settings) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(identity(settings), trust(settings), null);
      context
          .getServerSessionContext()
          .setSessionCacheSize(settings.sessionCacheSize.get().intValue());
      context.getServerSessionContext().setSessionTimeout(settings.sessionSeconds.get().intValue());
      return new TlsContext(context, parameters(settings, context.getDefaultSSLParameters()));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException("Cannot set up TLS: " + e.getMessage(), e);
    }
  }

  SSLEngine newEngine() {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    engine.setSSLParameters(parameters);
    return engine;
  }

  private static SSLParameters parameters(TlsSettings settings, SSLParameters parameters) {
    parameters.setProtocols(TlsAlgorithms.protocols(settings.protocols));
    parameters.setCipherSuites(TlsAlgorithms.ciphers(settings, parameters.getCipherSuites()));
    parameters.setUseCipherSuitesOrder(settings.preferServerCiphers.get());
    if (settings.clientCheck.get() == ClientCheck.YES) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(settings.clientCheck.get() == ClientCheck.OPTIONAL);
    }
    return parameters;
  }

  private static KeyManager[] identity(TlsSettings settings)
      throws GeneralSecurityException, IOException {
    List<Certificate> chain = Pem.of(settings.certificateFile).someCertificates();
    PrivateKey key =
        PrivateKeys.read(
            Pem.of(settings.keyFile), settings.keyPassword.get(), chain.get(0).getPublicKey());
    char[] noPassword = {};
    KeyStore store = emptyStore();
    store.setKeyEntry("server", key, noPassword, chain.toArray(Certificate[]::new));
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(store, noPassword);
    return factory.getKeyManagers();
  }

  /** Only the authorities that the settings name are trusted, never the JDK's own. */
  private static TrustManager[] trust(TlsSettings settings)
      throws GeneralSecurityException, IOException {
    List<Certificate> authorities = authorities(settings);
    if (authorities.isEmpty() && settings.clientCheck.get() != ClientCheck.NO) {
      throw new IllegalArgumentException(
          "To check clients' certificates, TLS needs an authority in tls-ca-cert-file or"
              + " tls-ca-cert-dir. To let clients in without one, set tls-auth-clients no");
    }
    KeyStore store = emptyStore();
    for (Certificate authority : authorities) {
      store.setCertificateEntry("authority" + store.size(), authority);
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory.getTrustManagers();
  }

  private static List<Certificate> authorities(TlsSettings settings) {
    List<Certificate> authorities = new ArrayList<>();
    if (!settings.authorityFile.get().isEmpty()) {
      authorities.addAll(Pem.of(settings.authorityFile).someCertificates());
    }
    if (!settings.authorityDirectory.get().isEmpty()) {
      String name = settings.authorityDirectory.name();
      Path directory = FileNames.path(settings.authorityDirectory.get());
      try (Stream<Path> files = Files.list(directory)) {
        files
            .filter(TlsContext::isHashed)
            .forEach(file -> authorities.addAll(new Pem(name, file).certificates()));
      } catch (IOException e) {
        throw new IllegalArgumentException(
            "Cannot use " + name + " " + directory + ": " + FileNames.reason(e), e);
      }
      if (authorities.isEmpty()) {
        throw new IllegalArgumentException(
            name + " has no certificate under a hashed name. Run: openssl rehash " + directory);
      }
    }
    return authorities;
  }

  /** OpenSSL trusts only the files of a directory that are named for their subject's hash. */
  private static boolean isHashed(Path file) {
    return file.getFileName().toString().matches("[0-9a-f]{8}\\.\\d+") && Files.exists(file);
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }
}
