package dev.cinnabar.engine.structure;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills a {@link HashTable} with millions of entries, several times faster than inserting each as
 * it comes. Scattered inserts into a large table miss the cache, and each leaves the collector an
 * old slot to rescan. So entries wait in a queue for the first bits of their hash, and go in one
 * queue at a time, all within a small part of the table.
 *
 * <p>The first entries go straight in, until the table has a segment for every queue. Otherwise a
 * queue's entries would all crowd one corner of a segment. A waiting entry takes about the heap
 * that its slot will.
 */
public final class TableFiller<E> {
  private static final int QUEUE_BITS = 8;
  private static final int DIRECT_ENTRIES = 1000 << QUEUE_BITS;
  private static final int CHUNK = 512;
  private static final int SLOT_BYTES = 12;

  private static final class Chunk {
    final int[] hashes = new int[CHUNK];
    final int[] addresses = new int[CHUNK];
    @Nullable Object @Nullable [] objects;
    long @Nullable [] deadlines;
    int count;

    void add(int hash, int address, @Nullable Object object, long deadline) {
      if (object != null) {
        objects = objects == null ? new Object[CHUNK] : objects;
        objects[count] = object;
      }
      if (deadline != NO_DEADLINE) {
        deadlines = deadlines == null ? new long[CHUNK] : deadlines;
        deadlines[count] = deadline;
      }
      hashes[count] = hash;
      addresses[count++] = address;
    }
  }

  private final HashTable<E> table;
  private final List<Deque<Chunk>> queues = new ArrayList<>();
  private long waitingBytes;
  private int lastAddress;

  public TableFiller(HashTable<E> table) {
    this.table = table;
  }

  /** The heap that the waiting entries will take in slots. The table counts the rest already. */
  public long waitingBytes() {
    return waitingBytes;
  }

  /** False if the key is there already. For an entry that waits, {@link #finish} tells that. */
  public boolean add(E entry, long deadline) {
    int hash = table.hashOfEntry(Headed.head(entry), 0);
    int address = table.store(entry);
    lastAddress = address;
    Object object = address == Arena.NONE ? entry : null;
    if (table.size() < DIRECT_ENTRIES) {
      return insert(hash, address, object, deadline);
    }
    while (queues.size() < 1 << QUEUE_BITS) {
      queues.add(new ArrayDeque<>(List.of(new Chunk())));
    }
    Deque<Chunk> queue = queues.get(Segment.prefix(hash, QUEUE_BITS));
    if (queue.getLast().count == CHUNK) {
      queue.add(new Chunk());
    }
    queue.getLast().add(hash, address, object, deadline);
    waitingBytes += deadline == NO_DEADLINE ? SLOT_BYTES : 2 * SLOT_BYTES;
    return true;
  }

  /** The {@link HashTable#address} of the entry that was added last. */
  public int lastAddress() {
    return lastAddress;
  }

  /** Puts in all that wait, and says whether their keys were distinct. The filler is spent. */
  public boolean finish() {
    for (Deque<Chunk> queue : queues) {
      while (!queue.isEmpty()) {
        if (!insertAll(queue.remove())) {
          return false;
        }
      }
    }
    waitingBytes = 0;
    return true;
  }

  private boolean insertAll(Chunk chunk) {
    for (int i = 0; i < chunk.count; i++) {
      long deadline = chunk.deadlines == null ? NO_DEADLINE : chunk.deadlines[i];
      Object object = chunk.objects == null ? null : chunk.objects[i];
      if (!insert(chunk.hashes[i], chunk.addresses[i], object, deadline)) {
        return false;
      }
    }
    return true;
  }

  private boolean insert(int hash, int address, @Nullable Object object, long deadline) {
    Segment segment = table.directory.segment(table.directory.cellOf(hash));
    if (segment.hash(segment.seek(hash)) == hash) {
      byte[] array = object == null ? table.arena.chunk(address) : Headed.head(object);
      if (table.find(Prefixed.copy(array, Arena.start(address))) >= 0) {
        return false;
      }
    }
    table.setDeadline(table.link(hash, address, object), deadline);
    return true;
  }
}
