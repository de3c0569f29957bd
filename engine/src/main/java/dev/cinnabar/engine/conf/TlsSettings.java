package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import java.util.List;

/** The {@code tls-*} settings, which a server obeys. */
public final class TlsSettings {
  /** Whether a client must show a certificate. */
  public enum ClientCheck {
    NO,
    YES,
    OPTIONAL
  }

  public final Setting<Long> port;
  public final Setting<String> certificateFile;
  public final Setting<String> keyFile;
  public final Setting<String> keyPassword;
  public final Setting<String> authorityFile;
  public final Setting<String> authorityDirectory;
  public final Setting<ClientCheck> clientCheck;
  public final Setting<String> protocols;
  public final Setting<String> ciphers;
  public final Setting<String> cipherSuites;
  public final Setting<Boolean> preferServerCiphers;
  public final Setting<Long> sessionCacheSize;
  public final Setting<Long> sessionSeconds;

  private final Config config;
  private volatile Runnable onChange = () -> {};

  TlsSettings(Config config) {
    this.config = config;
    Format<Long> count = Format.integer(0, Integer.MAX_VALUE);
    port = config.declare("tls-port", Format.integer(0, 65535), 0L);
    certificateFile = watched("tls-cert-file", Format.text(), "");
    keyFile = watched("tls-key-file", Format.text(), "");
    keyPassword = watched("tls-key-file-pass", Format.text(), "").secret();
    authorityFile = watched("tls-ca-cert-file", Format.text(), "");
    authorityDirectory = watched("tls-ca-cert-dir", Format.text(), "");
    clientCheck = watched("tls-auth-clients", Format.choice(ClientCheck.class), ClientCheck.YES);
    protocols = watched("tls-protocols", Format.text(), "");
    ciphers = watched("tls-ciphers", Format.text(), "");
    cipherSuites = watched("tls-ciphersuites", Format.text(), "");
    preferServerCiphers = watched("tls-prefer-server-ciphers", Format.yesOrNo(), false);
    sessionCacheSize = watched("tls-session-cache-size", count, 20_480L);
    sessionSeconds = watched("tls-session-cache-timeout", count, 300L);
    config.declare("tls-session-caching", Format.yesOrNo(), true).onValue(TlsSettings::mustCache);
    declareWithoutEffect();
  }

  /** These are for connections to other servers, but for the JDK's own choice of DH groups. */
  private void declareWithoutEffect() {
    for (String name :
        List.of("tls-client-cert-file", "tls-client-key-file", "tls-dh-params-file")) {
      config.declare(name, Format.text(), "");
    }
    config.declare("tls-client-key-file-pass", Format.text(), "").secret();
    config.declare("tls-cluster", Format.yesOrNo(), false);
    config.declare("tls-replication", Format.yesOrNo(), false);
  }

  private static void mustCache(boolean caching) {
    if (!caching) {
      throw new IllegalArgumentException(
          "Cinnabar does not support it: the JDK always caches. Lower tls-session-cache-timeout");
    }
  }

  private <T> Setting<T> watched(String name, Format<T> format, T initial) {
    return config.declare(name, format, initial).onValue(value -> onChange.run());
  }

  /**
   * Names the one action to run whenever a setting is set, even to the value that it had. It may
   * refuse the value by throwing {@link IllegalArgumentException}.
   */
  public void onChange(Runnable action) {
    onChange = action;
  }
}
