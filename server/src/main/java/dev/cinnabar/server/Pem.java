package dev.cinnabar.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cinnabar.engine.config.FileNames;
import dev.cinnabar.engine.config.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** A PEM file that a setting names. It may hold certificates, a key, or both. */
final class Pem {
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);

  record Block(String label, String body) {
    byte[] bytes() {
      return Base64.getMimeDecoder().decode(body);
    }
  }

  private final String settingName;
  private final Path file;
  private final List<Block> blocks;

  Pem(String settingName, Path file) {
    this.settingName = settingName;
    this.file = file;
    try {
      blocks =
          BLOCK
              .matcher(Files.readString(file, ISO_8859_1))
              .results()
              .map(match -> new Block(match.group(1), match.group(2)))
              .toList();
    } catch (IOException e) {
      throw problem(FileNames.reason(e));
    }
  }

  static Pem of(Setting<String> setting) {
    if (setting.get().isEmpty()) {
      throw new IllegalArgumentException("TLS needs the setting " + setting.name());
    }
    return new Pem(setting.name(), FileNames.path(setting.get()));
  }

  Path file() {
    return file;
  }

  List<Block> blocks(String labelEnding) {
    return blocks.stream().filter(block -> block.label().endsWith(labelEnding)).toList();
  }

  List<Certificate> certificates() {
    List<Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (Block block : blocks("CERTIFICATE")) {
        certificates.add(factory.generateCertificate(new ByteArrayInputStream(block.bytes())));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw problem("A certificate is damaged: " + e.getMessage());
    }
    return certificates;
  }

  List<Certificate> someCertificates() {
    List<Certificate> certificates = certificates();
    if (certificates.isEmpty()) {
      throw problem("It holds no certificate in PEM form");
    }
    return certificates;
  }

  IllegalArgumentException problem(String cause) {
    return new IllegalArgumentException("Cannot use " + settingName + " " + file + ": " + cause);
  }
}
