package dev.cinnabar.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;

/** A key store with a self-signed certificate, made by the JDK's {@code keytool}. */
public record SelfSigned(Path file) {
  public static final String ALIAS = "server";
  public static final String PASSWORD = "for-this-test";

  /** The name is a subject alternative name, such as {@code ip:127.0.0.1}. */
  public static SelfSigned in(Path directory, String name)
      throws IOException, InterruptedException {
    Path file = directory.resolve("server.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", ALIAS, "-keyalg", "EC", "-dname", "CN=test"));
    command.addAll(List.of("-ext", "SAN=" + name));
    command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(output).isZero();
    return new SelfSigned(file);
  }

  public KeyStore load() throws IOException, GeneralSecurityException {
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }
}
