package dev.cinnabar.engine.structure;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The short entries of one {@link HashTable}, back to back in chunks, each behind a byte with its
 * length. As arrays of their own they would take 20 bytes more apiece, and the collector would stop
 * the program to trace and move them by the million.
 *
 * <p>Entries are only ever appended, and a chunk is dropped when its last one goes. So bytes that
 * were lent stay readable, and a {@link #copy} shares every chunk. Once holes take a quarter as
 * much as the entries, the table moves entries out of a sparse chunk, a few at each removal.
 *
 * <p>An address is a chunk's number and a position in it, and is never {@link #NONE}.
 */
public final class Arena {
  public static final int NONE = 0;
  static final int LONGEST_ENTRY = 0xff;

  private static final int POSITION_BITS = 16;
  private static final int MAX_CHUNKS = 1 << (Integer.SIZE - POSITION_BITS);

  /**
   * With its header, one cache line short of dividing the collector's regions evenly. Were it
   * exact, all chunks' headers would compete for one place in the cache.
   */
  private static final int LONGEST_CHUNK = (1 << POSITION_BITS) - 16 - 64;

  /** Holes up to this size in all are not worth closing. */
  private static final int SLACK = 512;

  /** What a chunk takes besides its bytes. */
  private static final int CHUNK_BYTES = 32;

  private static final int NO_CHUNK = -1;

  private byte[] @Nullable [] chunks = new byte[1][];

  /** For each chunk, the bytes of the entries that are still in it. */
  private int[] liveIn = new int[1];

  private int chunkLimit;
  private int lowestFree;
  private long live;
  private long held;

  /** The chunk that is appended to, and where. */
  private int open = NO_CHUNK;

  private int tail;

  /** The chunk that was last chosen to be emptied, and the next entry in it while that goes on. */
  private int sparse;

  private int nextToMove = NONE;

  Arena() {}

  /** The bytes of all entries, without the holes between them. */
  long liveBytes() {
    return live;
  }

  /** The heap that the arena takes, without the holes. */
  long memory() {
    return live + (open == NO_CHUNK ? 0 : lengthOf(open) - tail) + (long) chunkLimit * CHUNK_BYTES;
  }

  /** The bytes of all chunks. */
  long heldBytes() {
    return held;
  }

  @SuppressWarnings("NullAway") // A chunk is there while an address in it is in use.
  public byte[] chunk(int address) {
    return chunks[address >>> POSITION_BITS];
  }

  public static int start(int address) {
    return address & ((1 << POSITION_BITS) - 1);
  }

  int length(int address) {
    return lengthAt(chunk(address), start(address));
  }

  static int lengthAt(byte[] chunk, int start) {
    return chunk[start - 1] & 0xff;
  }

  /** Copies an entry in. Gives {@link #NONE} if it is too long, or all 4 GB are in use. */
  int add(byte[] source, int start, int length) {
    if (length > LONGEST_ENTRY || !(fits(length) || openChunk(length))) {
      return NONE;
    }
    byte[] chunk = requireNonNull(chunks[open]);
    chunk[tail] = (byte) length;
    System.arraycopy(source, start, chunk, tail + 1, length);
    int address = open << POSITION_BITS | (tail + 1);
    tail += 1 + length;
    liveIn[open] += 1 + length;
    live += 1 + length;
    return address;
  }

  private boolean fits(int length) {
    return open != NO_CHUNK && tail + length < lengthOf(open);
  }

  private boolean openChunk(int length) {
    close();
    while (lowestFree < chunkLimit && chunks[lowestFree] != null) {
      lowestFree++;
    }
    if (lowestFree == MAX_CHUNKS) {
      return false;
    }
    if (lowestFree == chunks.length) {
      chunks = Arrays.copyOf(chunks, 2 * chunks.length);
      liveIn = Arrays.copyOf(liveIn, chunks.length);
    }
    open = lowestFree;
    tail = 0;
    chunkLimit = Math.max(chunkLimit, open + 1);
    chunks[open] = new byte[(int) Math.min(LONGEST_CHUNK, Math.max(4L * (1 + length), live / 8))];
    held += lengthOf(open);
    return true;
  }

  private void close() {
    int closed = open;
    open = NO_CHUNK;
    if (closed != NO_CHUNK) {
      dropIfEmpty(closed);
    }
  }

  void remove(int address) {
    int bytes = 1 + length(address);
    liveIn[address >>> POSITION_BITS] -= bytes;
    live -= bytes;
    dropIfEmpty(address >>> POSITION_BITS);
    if (open != NO_CHUNK && (live == 0 || lengthOf(open) > live / 2 + 2 * SLACK)) {
      close();
    }
  }

  private void dropIfEmpty(int number) {
    if (liveIn[number] == 0 && number != open) {
      held -= lengthOf(number);
      chunks[number] = null;
      lowestFree = Math.min(lowestFree, number);
      nextToMove = number == sparse ? NONE : nextToMove;
      while (chunkLimit > 0 && chunks[chunkLimit - 1] == null) {
        chunkLimit--;
      }
    }
  }

  private int lengthOf(int number) {
    byte[] chunk = chunks[number];
    return chunk == null ? 0 : chunk.length;
  }

  /** Whether closed chunks have so many holes that entries should be moved. */
  boolean isWasteful() {
    long unused = open == NO_CHUNK ? 0 : lengthOf(open) - liveIn[open];
    return held - unused - live > live / 4 + SLACK;
  }

  /**
   * Fills an array with the addresses of the next entries of a sparse chunk, and says how many.
   * Some have been removed already. Call it only while the arena {@link #isWasteful}: then a chunk
   * is over a fifth holes, so the search for one that is over a sixth ends.
   */
  int nextToMove(int[] addresses) {
    while (nextToMove == NONE) {
      sparse = sparse + 1 < chunkLimit ? sparse + 1 : 0;
      if (sparse != open && liveIn[sparse] * 6 < lengthOf(sparse) * 5) {
        nextToMove = sparse << POSITION_BITS | 1;
      }
    }
    int count = 0;
    while (count < addresses.length && nextToMove != NONE) {
      addresses[count++] = nextToMove;
      nextToMove += 1 + length(nextToMove);
      if (start(nextToMove) > lengthOf(sparse) || length(nextToMove) == 0) {
        nextToMove = NONE;
      }
    }
    return count;
  }

  /** An arena with the same entries at the same addresses, which appends to chunks of its own. */
  Arena copy() {
    Arena copy = new Arena();
    copy.chunks = chunks.clone();
    copy.liveIn = liveIn.clone();
    copy.chunkLimit = chunkLimit;
    copy.live = live;
    copy.held = held;
    copy.open = open;
    copy.close();
    return copy;
  }
}
