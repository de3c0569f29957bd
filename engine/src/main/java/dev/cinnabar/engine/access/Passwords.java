package dev.cinnabar.engine.access;

import dev.cinnabar.engine.text.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A user's passwords, kept only as their SHA-256 hashes in hexadecimal. */
final class Passwords {
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");

  private final Set<String> hashes = new LinkedHashSet<>();
  private boolean anyWillDo;

  Passwords() {}

  Passwords(Passwords original) {
    anyWillDo = original.anyWillDo;
    hashes.addAll(original.hashes);
  }

  static String hash(String password) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Bytes.of(password)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM must have SHA-256", e);
    }
  }

  /** Whether the user is {@code nopass}. */
  boolean anyWillDo() {
    return anyWillDo;
  }

  List<String> hashes() {
    return List.copyOf(hashes);
  }

  /** Takes the same time whichever hash matches, and however much of it. */
  boolean accept(String hash) {
    boolean found = anyWillDo;
    for (String known : hashes) {
      found |= MessageDigest.isEqual(Bytes.of(known), Bytes.of(hash));
    }
    return found;
  }

  void reset(boolean acceptAny) {
    anyWillDo = acceptAny;
    hashes.clear();
  }

  void add(String hash) {
    hashes.add(checked(hash));
    anyWillDo = false;
  }

  void remove(String hash) {
    if (!hashes.remove(checked(hash))) {
      throw new BadRule("The password you are trying to remove from the user does not exist");
    }
  }

  private static String checked(String hash) {
    if (!HASH.matcher(hash).matches()) {
      throw new BadRule(
          "The password hash must be exactly 64 characters and contain only lowercase hexadecimal"
              + " characters");
    }
    return hash;
  }
}
