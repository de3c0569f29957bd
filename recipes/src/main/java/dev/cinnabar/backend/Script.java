package dev.cinnabar.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A whole Lua script, which is called by its digest and sent only when the store lacks it. */
public final class Script {
  private final byte[] source;
  private final byte[] digest;
  private final byte[] eval;
  private final byte[] evalSha;

  public Script(String source, boolean writes) {
    this.source = source.getBytes(UTF_8);
    digest = sha1(this.source);
    eval = (writes ? "EVAL" : "EVAL_RO").getBytes(UTF_8);
    evalSha = (writes ? "EVALSHA" : "EVALSHA_RO").getBytes(UTF_8);
  }

  private static byte[] sha1(byte[] source) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(source);
      return HexFormat.of().formatHex(digest).getBytes(UTF_8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-1", e);
    }
  }

  /** The words that come before the keys. */
  public byte[][] lead(int keyCount) {
    return new byte[][] {evalSha, digest, Longs.format(keyCount)};
  }

  /** The same command with the source in place of the digest, which answers {@code NOSCRIPT}. */
  public byte[][] withSource(byte[][] words) {
    byte[][] whole = words.clone();
    whole[0] = eval;
    whole[1] = source;
    return whole;
  }

  /** The code of the error that the store answered, or "". */
  public static String errorCode(Reply reply) {
    return reply.failure().orElse(null) instanceof RefusedException refusal ? refusal.code() : "";
  }
}
