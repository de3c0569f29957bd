package dev.cinnabar.engine.reply;

import dev.cinnabar.engine.memory.HeapBudget;
import java.util.List;

/**
 * RESP bytes on their way to a client. Whoever takes them must {@link #release} them, and not read
 * them after.
 */
public final class Output {
  /** The first {@code length} bytes of an array. */
  public record Chunk(byte[] array, int length) {}

  private static final int OBJECT_BYTES = 160;

  private final List<Chunk> chunks;
  private final long size;
  private final HeapBudget budget;
  private long charged;

  Output(List<Chunk> chunks, long size, HeapBudget budget, long charged) {
    this.chunks = chunks;
    this.size = size;
    this.budget = budget;
    this.charged = charged;
  }

  public List<Chunk> chunks() {
    return chunks;
  }

  public long size() {
    return size;
  }

  /** Counts these bytes against the heap's budget because they must wait, even if they are few. */
  public void hold() {
    if (charged == 0) {
      charged = OBJECT_BYTES + chunks.stream().mapToLong(chunk -> chunk.array().length).sum();
      budget.charge(charged);
    }
  }

  public void release() {
    if (charged != 0) {
      budget.release(charged);
      charged = 0;
      chunks.forEach(chunk -> SpareChunks.giveBack(chunk.array()));
    }
  }
}
