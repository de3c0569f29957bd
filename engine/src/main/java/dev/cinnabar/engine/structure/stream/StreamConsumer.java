package dev.cinnabar.engine.structure.stream;

import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.ByteString;

/** A member of a {@link ConsumerGroup}. Change only one that the group has opened for that. */
public final class StreamConsumer {
  /** The active time of a consumer that has not been given anything. */
  public static final long NEVER_ACTIVE = -1;

  private static final int OBJECT_AND_NAME_BYTES = 40 + 16;

  final Owner owner;
  final ByteString name;
  private final PendingList pending;
  private long seenTime;
  private long activeTime;

  StreamConsumer(ByteString name, long seenTime, Owner owner) {
    this.owner = owner;
    this.name = name;
    this.seenTime = seenTime;
    pending = new PendingList(new SharedTree<>());
    activeTime = NEVER_ACTIVE;
  }

  StreamConsumer(StreamConsumer original, Owner owner) {
    this.owner = owner;
    name = original.name;
    pending = new PendingList(original.pending.tree.copy());
    seenTime = original.seenTime;
    activeTime = original.activeTime;
  }

  public byte[] name() {
    return name.bytes();
  }

  public PendingList pending() {
    return pending;
  }

  /** When it last tried to read or claim, in Unix milliseconds. */
  public long seenTime() {
    return seenTime;
  }

  public void setSeenTime(long seenTime) {
    this.seenTime = seenTime;
  }

  /** When it last got a pending entry, in Unix milliseconds, or {@link #NEVER_ACTIVE}. */
  public long activeTime() {
    return activeTime;
  }

  public void setActiveTime(long activeTime) {
    this.activeTime = activeTime;
  }

  /** Its heap, but for the entries, which the group counts. */
  long measure() {
    return OBJECT_AND_NAME_BYTES
        + Sizes.of(name.bytes())
        + PendingList.EMPTY_BYTES
        + pending.tree.measureNodes();
  }
}
