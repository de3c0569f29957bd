package dev.cinnabar.engine.reply;

import dev.cinnabar.engine.memory.HeapBudget;
import java.nio.ByteBuffer;
import java.util.List;

/** RESP bytes on their way to a client. Whoever takes them must {@link #release} them. */
public final class Output {
  private static final int OBJECT_BYTES = 160;

  private final List<ByteBuffer> chunks;
  private final long size;
  private final HeapBudget budget;
  private long charged;

  Output(List<ByteBuffer> chunks, long size, HeapBudget budget, long charged) {
    this.chunks = chunks;
    this.size = size;
    this.budget = budget;
    this.charged = charged;
  }

  public List<ByteBuffer> chunks() {
    return chunks;
  }

  public long size() {
    return size;
  }

  /** Counts these bytes against the heap's budget because they must wait, even if they are few. */
  public void hold() {
    if (charged == 0) {
      charged = OBJECT_BYTES + chunks.stream().mapToLong(ByteBuffer::capacity).sum();
      budget.charge(charged);
    }
  }

  public void release() {
    if (charged != 0) {
      budget.release(charged);
      charged = 0;
    }
  }
}
