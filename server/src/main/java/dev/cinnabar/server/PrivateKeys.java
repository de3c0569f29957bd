package dev.cinnabar.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Reads a certificate's private key from the PEM forms that {@code openssl} writes. */
final class PrivateKeys {
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final int LONG_LENGTH = 0x80;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};
  private static final String PBES2 = "PBES2|1\\.2\\.840\\.113549\\.1\\.5\\.13";

  private static final String MISMATCH =
      "It is not the key of tls-cert-file. To replace both while running, give both in one CONFIG SET";

  private PrivateKeys() {}

  static PrivateKey read(Pem pem, String password, PublicKey certified) {
    List<Pem.Block> blocks = pem.blocks("PRIVATE KEY");
    if (blocks.isEmpty()) {
      throw pem.problem("It holds no private key in PEM form");
    }
    try {
      PKCS8EncodedKeySpec encoded = toPkcs8(pem, blocks.get(0), password, certified);
      PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(encoded);
      if (!belongTogether(key, certified)) {
        throw pem.problem(MISMATCH);
      }
      return key;
    } catch (InvalidKeySpecException | SignatureException e) {
      throw pem.problem(MISMATCH);
    } catch (GeneralSecurityException e) {
      throw pem.problem("Use an RSA, EC or EdDSA key: " + e.getMessage());
    }
  }

  private static PKCS8EncodedKeySpec toPkcs8(
      Pem pem, Pem.Block block, String password, PublicKey certified) {
    if (block.body().contains("ENCRYPTED")) {
      throw needsConversion(pem);
    }
    return switch (block.label()) {
      case "PRIVATE KEY" -> new PKCS8EncodedKeySpec(block.bytes());
      case "ENCRYPTED PRIVATE KEY" -> decrypt(pem, block, password);
      case "RSA PRIVATE KEY", "EC PRIVATE KEY" -> wrap(block.bytes(), certified);
      default -> throw needsConversion(pem);
    };
  }

  private static PKCS8EncodedKeySpec decrypt(Pem pem, Pem.Block block, String password) {
    if (password.isEmpty()) {
      throw pem.problem("The key is encrypted. Set tls-key-file-pass");
    }
    try {
      EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(block.bytes());
      String scheme =
          info.getAlgName().matches(PBES2) ? info.getAlgParameters().toString() : info.getAlgName();
      SecretKey secret =
          SecretKeyFactory.getInstance(scheme)
              .generateSecret(new PBEKeySpec(password.toCharArray()));
      Cipher cipher = Cipher.getInstance(scheme);
      cipher.init(Cipher.DECRYPT_MODE, secret, info.getAlgParameters());
      try {
        return info.getKeySpec(cipher);
      } catch (InvalidKeySpecException e) {
        throw pem.problem("tls-key-file-pass is not its password");
      }
    } catch (GeneralSecurityException | IOException e) {
      throw needsConversion(pem);
    }
  }

  private static IllegalArgumentException needsConversion(Pem pem) {
    return pem.problem(
        "Java cannot read this form of key. Convert it, with a password in ASCII:"
            + " openssl pkcs8 -topk8 -v2 aes-256-cbc -out new.key -in "
            + pem.file());
  }

  /** PKCS#8 is an older form behind its algorithm, which also opens the public key's encoding. */
  private static PKCS8EncodedKeySpec wrap(byte[] key, PublicKey certified) {
    byte[] info = certified.getEncoded();
    int start = 2 + lengthBytes(info, 0);
    int content = start + 2 + lengthBytes(info, start);
    int length =
        info[start + 1] >= 0
            ? info[start + 1]
            : new BigInteger(1, info, start + 2, content - start - 2).intValue();
    byte[] algorithm = Arrays.copyOfRange(info, start, content + length);
    return new PKCS8EncodedKeySpec(
        element(SEQUENCE, VERSION_ZERO, algorithm, element(OCTET_STRING, key)));
  }

  /** How many bytes follow the first one of a DER element's length. */
  private static int lengthBytes(byte[] der, int element) {
    return der[element + 1] >= 0 ? 0 : der[element + 1] & (LONG_LENGTH - 1);
  }

  private static byte[] element(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream der = new ByteArrayOutputStream();
    der.write(tag);
    if (length >= 256) {
      der.write(LONG_LENGTH + 2);
      der.write(length >> 8);
    } else if (length >= LONG_LENGTH) {
      der.write(LONG_LENGTH + 1);
    }
    der.write(length);
    Arrays.stream(parts).forEach(der::writeBytes);
    return der.toByteArray();
  }

  private static boolean belongTogether(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    byte[] message = "cinnabar".getBytes(UTF_8);
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    signature.update(message);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    signature.update(message);
    return signature.verify(signed);
  }
}
