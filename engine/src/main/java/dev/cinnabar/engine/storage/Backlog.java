package dev.cinnabar.engine.storage;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Commands on their way to the log, encoded in a chain of reusable chunks.
 *
 * <p>The engine appends under its lock, and hands the writer {@link Position}s at the ends of
 * units. It never touches a byte before such a position again, and the writer reads none after it,
 * so neither waits for the other. A unit is known to need {@code MULTI} only at its second command;
 * every chunk has spare room to move the first one along.
 */
final class Backlog {
  static final int CHUNK_BYTES = 64 * 1024;

  private static final byte[] MULTI = Bytes.of("*1\r\n$5\r\nMULTI\r\n");
  private static final byte[] EXEC = Bytes.of("*1\r\n$4\r\nEXEC\r\n");
  private static final byte[] SELECT = Bytes.of("SELECT");
  private static final int HEADER_BYTES = 16;
  private static final int POOLED_CHUNKS = 8;
  private static final int NO_DATABASE = -1;

  /** A link of the chain. Its length is known once it has a successor. */
  static final class Chunk {
    private final byte[] bytes;
    private final long start;
    private int length;
    private @Nullable Chunk next;

    private Chunk(byte[] bytes, long start) {
      this.bytes = bytes;
      this.start = start;
    }
  }

  /**
   * A place between two units.
   *
   * @param total the number of bytes before it
   */
  record Position(Chunk chunk, int offset, long total) {}

  private final HeapBudget budget;
  private final Queue<byte[]> pool = new ArrayBlockingQueue<>(POOLED_CHUNKS);
  private final AtomicLong charged = new AtomicLong();
  private Chunk chunk;
  private byte[] bytes;
  private int at;
  private long inserted;
  private Chunk unitChunk;
  private int unitOffset;
  private long unitTotal;
  private int unitCommands;
  private int database = NO_DATABASE;

  Backlog(HeapBudget budget) {
    this.budget = budget;
    bytes = allocate();
    chunk = new Chunk(bytes, 0);
    unitChunk = chunk;
  }

  void append(int targetDatabase, byte[][] command) {
    if (unitCommands == 1) {
      insertMulti();
    }
    unitCommands = Math.min(2, unitCommands + 1);
    if (targetDatabase != database) {
      database = targetDatabase;
      putCommand(new byte[][] {SELECT, Longs.format(targetDatabase)});
    }
    putCommand(command);
  }

  private void insertMulti() {
    boolean isCurrent = unitChunk.equals(chunk);
    byte[] target = unitChunk.bytes;
    int end = isCurrent ? at : unitChunk.length;
    System.arraycopy(target, unitOffset, target, unitOffset + MULTI.length, end - unitOffset);
    System.arraycopy(MULTI, 0, target, unitOffset, MULTI.length);
    if (isCurrent) {
      at += MULTI.length;
    } else {
      unitChunk.length += MULTI.length;
      inserted += MULTI.length;
    }
  }

  void endUnit() {
    if (unitCommands > 0) {
      if (unitCommands > 1) {
        put(EXEC);
      }
      unitCommands = 0;
      unitChunk = chunk;
      unitOffset = at;
      unitTotal = chunk.start + inserted + at;
    }
  }

  /** Has the next command say its database, as the first one of a file must. */
  void forgetDatabase() {
    database = NO_DATABASE;
  }

  /** How many bytes all finished units have taken. */
  long total() {
    return unitTotal;
  }

  /** The end of the last finished unit. */
  Position end() {
    return new Position(unitChunk, unitOffset, unitTotal);
  }

  private void putCommand(byte[][] command) {
    putHeader('*', command.length);
    for (byte[] argument : command) {
      putHeader('$', argument.length);
      put(argument);
      requireRoom(2);
      putLineEnd();
    }
  }

  private void putHeader(char type, int number) {
    requireRoom(HEADER_BYTES);
    bytes[at] = (byte) type;
    at = Longs.write(number, bytes, at + 1);
    putLineEnd();
  }

  private void putLineEnd() {
    bytes[at] = '\r';
    bytes[at + 1] = '\n';
    at += 2;
  }

  private void put(byte[] source) {
    for (int done = 0; done < source.length; ) {
      requireRoom(1);
      int length = Math.min(source.length - done, CHUNK_BYTES - at);
      System.arraycopy(source, done, bytes, at, length);
      at += length;
      done += length;
    }
  }

  private void requireRoom(int length) {
    if (at + length > CHUNK_BYTES) {
      Chunk next = new Chunk(allocate(), chunk.start + at);
      chunk.length = at;
      chunk.next = next;
      chunk = next;
      bytes = next.bytes;
      at = 0;
    }
  }

  private byte[] allocate() {
    byte[] pooled = pool.poll();
    byte[] array = pooled == null ? new byte[CHUNK_BYTES + MULTI.length] : pooled;
    charge(CHUNK_BYTES);
    return array;
  }

  private void charge(long change) {
    charged.addAndGet(change);
    budget.charge(change);
  }

  /** The bytes between two positions, in slices of at most about a chunk. */
  static List<ByteBuffer> between(Position from, Position to) {
    List<ByteBuffer> slices = new ArrayList<>(2);
    int offset = from.offset;
    for (Chunk link = from.chunk; !link.equals(to.chunk); link = requireNonNull(link.next)) {
      slices.add(ByteBuffer.wrap(link.bytes, offset, link.length - offset));
      offset = 0;
    }
    slices.add(ByteBuffer.wrap(to.chunk.bytes, offset, to.offset - offset));
    return slices;
  }

  /** The writer is done with what lies between two positions. */
  void recycle(Position from, Position to) {
    for (Chunk link = from.chunk; !link.equals(to.chunk); link = requireNonNull(link.next)) {
      pool.offer(link.bytes);
      charge(-CHUNK_BYTES);
    }
  }

  /** Call it when the writer has ended. */
  void release() {
    charge(-charged.get());
  }
}
