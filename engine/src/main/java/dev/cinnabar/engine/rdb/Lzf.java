package dev.cinnabar.engine.rdb;

import com.ning.compress.BufferRecycler;
import com.ning.compress.lzf.ChunkDecoder;
import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import com.ning.compress.lzf.impl.VanillaChunkEncoder;

/**
 * LZF as Redis stores it: without the frames that the library puts around every 64 KB. Pieces that
 * were compressed apart can be joined, since each refers only to its own bytes.
 */
final class Lzf extends VanillaChunkEncoder {
  /** The longest match, 264 bytes, takes three. */
  static final int MAX_RATIO = 88;

  /** A longer piece gets no larger table of matches. */
  private static final int FULL_TABLE_LENGTH = 8192;

  private static final ChunkDecoder DECODER = new VanillaChunkDecoder();

  private final byte[] output;
  private final int capacity;

  /** A compressor for pieces of up to this length. Its output depends on the pieces before. */
  Lzf(int capacity) {
    super(Math.min(capacity, FULL_TABLE_LENGTH), new BufferRecycler(), false);
    this.capacity = capacity;
    output = new byte[capacity + capacity / 32 + 8];
  }

  int capacity() {
    return capacity;
  }

  /** Compresses at least 16 bytes into {@link #output}, and gives the length there. */
  int compress(byte[] bytes, int offset, int length) {
    return tryCompress(bytes, offset, offset + length, output, 0);
  }

  byte[] output() {
    return output;
  }

  /** Whether the compressed bytes are sound, and fill the target exactly. */
  static boolean expand(byte[] compressed, byte[] target) {
    try {
      DECODER.decodeChunk(compressed, 0, compressed.length, target, 0, target.length);
      return true;
    } catch (LZFException | IndexOutOfBoundsException damaged) {
      return false;
    }
  }
}
