package dev.cinnabar.engine.script;

import dev.cinnabar.engine.text.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The digest that names a script. For one thread at a time. */
final class Sha1 {
  static final int HEX_LENGTH = 40;

  private final MessageDigest digest;

  Sha1() {
    try {
      digest = MessageDigest.getInstance("SHA-1");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Scripts are named by SHA-1, which this JVM lacks", e);
    }
  }

  /** In lower-case hexadecimal. */
  byte[] of(byte[] bytes) {
    return Bytes.of(HexFormat.of().formatHex(digest.digest(bytes)));
  }
}
