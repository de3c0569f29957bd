package dev.cinnabar.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for 127.0.0.1 and its key, made by the JDK's {@code keytool}. */
record Certificates(Path store, Path certificate, Path key) {
  static final String PASSWORD = "password";

  static Certificates make(Path folder, String name, String algorithm)
      throws IOException, GeneralSecurityException {
    Certificates made =
        new Certificates(
            folder.resolve(name + ".p12"),
            folder.resolve(name + ".crt"),
            folder.resolve(name + ".key"));
    run(
        Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
        "-genkeypair -alias it -ext san=ip:127.0.0.1 -storepass %s -keyalg %s -dname CN=%s -keystore"
            .formatted(PASSWORD, algorithm, name),
        made.store);
    KeyStore entries = made.entries();
    write(made.certificate, "CERTIFICATE", entries.getCertificate("it").getEncoded());
    write(made.key, "PRIVATE KEY", entries.getKey("it", PASSWORD.toCharArray()).getEncoded());
    return made;
  }

  /** Gives what a program prints. A text is split into arguments, and a path is one. */
  static String run(String program, Object... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(program));
    for (Object argument : arguments) {
      command.addAll(
          argument instanceof String words ? List.of(words.split(" ")) : List.of("" + argument));
    }
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  private static void write(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(der);
    Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, body, label));
  }

  private KeyStore entries() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
  }

  /** For a client that shows this certificate and trusts that one. */
  SSLContext trusting(Certificates server) throws IOException, GeneralSecurityException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
    keys.init(entries(), PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(server.entries());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
