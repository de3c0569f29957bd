package dev.cinnabar.engine.text;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Names of runs and nodes. They tell engines apart, so they ignore the engine's seed. They are no
 * secrets, and a secure generator is slow to load.
 */
public final class RandomIds {
  private static final int BYTES = 20;

  private RandomIds() {}

  /** Forty hex digits. */
  public static String next() {
    byte[] id = new byte[BYTES];
    ThreadLocalRandom.current().nextBytes(id);
    return HexFormat.of().formatHex(id);
  }
}
