package dev.cinnabar.engine.reply;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * Full-size chunks of replies that have been sent, for all engines to use again. New ones would
 * each be zeroed, and would bring the next collection nearer, which moves those that wait.
 */
final class SpareChunks {
  static final int SIZE = 16 * 1024;

  /** They take 4 MB, which is part of what the heap's budget leaves over. */
  private static final Queue<byte[]> SPARE = new ArrayBlockingQueue<>(256);

  private SpareChunks() {}

  static byte[] take() {
    byte[] chunk = SPARE.poll();
    return chunk == null ? new byte[SIZE] : chunk;
  }

  static void giveBack(byte[] chunk) {
    if (chunk.length == SIZE) {
      SPARE.offer(chunk);
    }
  }
}
