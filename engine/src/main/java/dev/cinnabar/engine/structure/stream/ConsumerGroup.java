package dev.cinnabar.engine.structure.stream;

import static dev.cinnabar.engine.structure.stream.Invariants.require;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Consumers that share a position in a stream, and the entries that they have yet to acknowledge.
 * Change only a group that the stream has opened for that, and not after the stream was copied.
 */
public final class ConsumerGroup {
  /** The count of entries read when deletions or an arbitrary position hide it. */
  public static final long UNKNOWN = -1;

  private static final int OBJECT_AND_NAME_BYTES = 40 + 16;

  final Owner owner;
  final ByteString name;
  private final SharedTree<ByteString, StreamConsumer> consumers;
  private final PendingList pending;
  private StreamId lastId = StreamId.MIN;
  private long entriesRead = UNKNOWN;

  ConsumerGroup(ByteString name, Owner owner) {
    this.owner = owner;
    this.name = name;
    consumers = new SharedTree<>();
    pending = new PendingList(new SharedTree<>());
  }

  ConsumerGroup(ConsumerGroup original, Owner owner) {
    this.owner = owner;
    name = original.name;
    consumers = original.consumers.copy();
    pending = new PendingList(original.pending.tree.copy());
    lastId = original.lastId;
    entriesRead = original.entriesRead;
  }

  public byte[] name() {
    return name.bytes();
  }

  /** The id of the last entry that was delivered. */
  public StreamId lastId() {
    return lastId;
  }

  /** How many entries had ever been added up to the last id, or {@link #UNKNOWN}. */
  public long entriesRead() {
    return entriesRead;
  }

  public void moveTo(StreamId lastId, long entriesRead) {
    this.lastId = lastId;
    this.entriesRead = entriesRead;
  }

  public PendingList pending() {
    return pending;
  }

  public int consumerCount() {
    return consumers.size();
  }

  /** In the order of their names, for reading only. */
  public Iterable<StreamConsumer> consumers() {
    return consumers;
  }

  /** For reading only. */
  public @Nullable StreamConsumer consumer(byte[] name) {
    return consumers.get(new ByteString(name));
  }

  /** Opens a consumer for changes. */
  public @Nullable StreamConsumer editConsumer(byte[] name) {
    StreamConsumer consumer = consumer(name);
    if (consumer != null && consumer.owner != owner) {
      consumer = new StreamConsumer(consumer, owner);
      consumers.put(consumer.name, consumer, owner);
    }
    return consumer;
  }

  /** Adds a consumer, open for changes, under a name that none has. */
  public StreamConsumer addConsumer(byte[] name, long seenTime) {
    if (consumer(name) != null) {
      throw new IllegalArgumentException("The group has that consumer already");
    }
    StreamConsumer consumer = new StreamConsumer(new ByteString(name), seenTime, owner);
    consumers.put(consumer.name, consumer, owner);
    owner.bytes += consumer.measure();
    return consumer;
  }

  /** Removes a consumer with its pending entries, and gives it. */
  public @Nullable StreamConsumer removeConsumer(byte[] name) {
    StreamConsumer consumer = consumers.remove(new ByteString(name), owner);
    if (consumer != null) {
      for (PendingEntry entry : consumer.pending()) {
        pending.tree.remove(entry.id(), owner);
        owner.bytes -= PendingEntry.BYTES_WITH_ID;
      }
      owner.bytes -= consumer.measure();
    }
    return consumer;
  }

  /** Makes an id pending for an open consumer, taking it from any other. */
  public PendingEntry assign(
      StreamId id, StreamConsumer consumer, long deliveryTime, long deliveryCount) {
    PendingEntry old = pending.get(id);
    if (old == null) {
      owner.bytes += PendingEntry.BYTES_WITH_ID;
    } else if (!old.consumer().equals(consumer.name)) {
      takeFromConsumer(old);
    }
    PendingEntry entry = new PendingEntry(id, consumer.name, deliveryTime, deliveryCount);
    pending.tree.put(id, entry, owner);
    consumer.pending().tree.put(id, entry, owner);
    return entry;
  }

  /** Whether the id was pending. */
  public boolean acknowledge(StreamId id) {
    PendingEntry entry = pending.tree.remove(id, owner);
    if (entry != null) {
      takeFromConsumer(entry);
      owner.bytes -= PendingEntry.BYTES_WITH_ID;
    }
    return entry != null;
  }

  private void takeFromConsumer(PendingEntry entry) {
    requireNonNull(editConsumer(entry.consumer().bytes())).pending().tree.remove(entry.id(), owner);
  }

  /** Its heap, found by visiting its parts. */
  long measure() {
    long bytes = OBJECT_AND_NAME_BYTES + StreamId.OBJECT_BYTES + Sizes.of(name.bytes());
    bytes += SharedTree.OBJECT_BYTES + consumers.measureNodes();
    bytes += PendingList.EMPTY_BYTES + pending.tree.measureNodes();
    for (StreamConsumer consumer : consumers) {
      bytes += consumer.measure();
    }
    return bytes + (long) pending.size() * PendingEntry.BYTES_WITH_ID;
  }

  void checkInvariants() {
    consumers.checkInvariants();
    pending.tree.checkInvariants();
    int assigned = 0;
    for (StreamConsumer consumer : consumers) {
      consumer.pending().tree.checkInvariants();
      assigned += consumer.pending().size();
      for (PendingEntry entry : consumer.pending()) {
        require(entry.consumer().equals(consumer.name), "a pending entry names its consumer");
        require(entry.equals(pending.get(entry.id())), "a group has its consumers' entries");
      }
    }
    require(assigned == pending.size(), "each pending entry has a consumer");
  }
}
