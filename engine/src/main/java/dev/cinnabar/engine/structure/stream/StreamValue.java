package dev.cinnabar.engine.structure.stream;

import static dev.cinnabar.engine.structure.stream.Invariants.require;

import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.ValueType;
import dev.cinnabar.engine.text.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Entries in id order, and the groups that read them.
 *
 * <p>The entries are in {@link Block}s, which a {@link SharedTree} finds by their first ids:
 * appending is O(1) and seeking O(log n). A block ends where Redis would end a node, so that an
 * approximate trim removes the same entries. A copy shares every block, group, consumer and tree
 * node, and each side copies one of those when it first changes it.
 *
 * <p>To rebuild a stream, {@link #append} its entries, then set the last id, the greatest deleted
 * id and the count of entries added, and {@link #addGroup add} its groups.
 */
public final class StreamValue extends Value {
  /** The most bytes that the names and values of one entry may have. */
  public static final long MAX_ENTRY_BYTES = 1 << 30;

  /** As the limit of a range or a trim. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  public static final ValueType<StreamValue> TYPE =
      new ValueType<>(Kind.STREAM) {
        @Override
        public StreamValue create() {
          return new StreamValue();
        }

        @Override
        public StreamValue unpack(Region region) {
          throw new IllegalStateException("A stream has no packed form");
        }
      };

  private static final int EMPTY_BYTES =
      56 + Owner.OBJECT_BYTES + 2 * SharedTree.OBJECT_BYTES + StreamId.OBJECT_BYTES;

  private final SharedTree<StreamId, Block> blocks;
  private final SharedTree<ByteString, ConsumerGroup> groups;
  private Owner owner = new Owner(EMPTY_BYTES);
  private @Nullable Block tail;
  private long length;
  private long entriesAdded;
  private StreamId lastId = StreamId.MIN;
  private StreamId maxDeletedId = StreamId.MIN;

  public StreamValue() {
    blocks = new SharedTree<>();
    groups = new SharedTree<>();
  }

  private StreamValue(StreamValue original) {
    blocks = original.blocks.copy();
    groups = original.groups.copy();
    owner.bytes = original.owner.bytes;
    tail = original.tail;
    length = original.length;
    entriesAdded = original.entriesAdded;
    lastId = original.lastId;
    maxDeletedId = original.maxDeletedId;
  }

  @Override
  public Kind kind() {
    return Kind.STREAM;
  }

  @Override
  public String encoding(Layout layout) {
    return "stream";
  }

  @Override
  public long memory() {
    return owner.bytes;
  }

  @Override
  public boolean isEmpty() {
    return false;
  }

  @Override
  public StreamValue copy() {
    owner = new Owner(owner.bytes);
    return new StreamValue(this);
  }

  @Override
  public @Nullable Region packed() {
    return null;
  }

  public long length() {
    return length;
  }

  public int blockCount() {
    return blocks.size();
  }

  /** The id that a new entry's must exceed. Its entry may be gone. */
  public StreamId lastId() {
    return lastId;
  }

  /** Sets the last id, to no less than the last entry's. */
  public void setLastId(StreamId id) {
    if (id.isBefore(lastEntryId())) {
      throw new IllegalArgumentException("The last id " + id + " is before the last entry");
    }
    if (tail != null && id.isBefore(tail.base)) {
      drop(tail);
    }
    lastId = id;
  }

  /** The greatest id that was deleted, not counting trims, or 0-0. */
  public StreamId maxDeletedId() {
    return maxDeletedId;
  }

  public void setMaxDeletedId(StreamId id) {
    maxDeletedId = id;
  }

  /** How many entries were ever added. */
  public long entriesAdded() {
    return entriesAdded;
  }

  public void setEntriesAdded(long count) {
    entriesAdded = count;
  }

  /** The id of the first entry, or 0-0 if there is none. */
  public StreamId firstEntryId() {
    EntryCursor first = range(StreamId.MIN, StreamId.MAX, 1);
    return first.next() ? first.id() : StreamId.MIN;
  }

  /** The id of the last entry, or 0-0 if there is none. */
  public StreamId lastEntryId() {
    return tail == null || tail.size() == 0 ? StreamId.MIN : tail.id(tail.size() - 1);
  }

  public EntryCursor entries() {
    return range(StreamId.MIN, StreamId.MAX, UNLIMITED);
  }

  /** The first {@code limit} entries between two inclusive bounds. */
  public EntryCursor range(StreamId min, StreamId max, long limit) {
    return new EntryCursor(blocks, min, max, limit, false);
  }

  /** The last {@code limit} entries between two inclusive bounds, newest first. */
  public EntryCursor reverseRange(StreamId min, StreamId max, long limit) {
    return new EntryCursor(blocks, min, max, limit, true);
  }

  /** The range of one entry, which is empty if the stream does not have it. */
  public EntryCursor find(StreamId id) {
    return range(id, id, 1);
  }

  public boolean contains(StreamId id) {
    return find(id).count() > 0;
  }

  /** The bytes of the strings from an index on, to compare with {@link #MAX_ENTRY_BYTES}. */
  public static long entryBytes(byte[][] strings, int from) {
    long bytes = 0;
    for (int i = from; i < strings.length; i++) {
      bytes += strings[i].length;
    }
    return bytes;
  }

  /**
   * Adds an entry with an id after the last.
   *
   * @param strings from index {@code from} on, at least one field's name and value in turn
   */
  public void append(StreamId id, byte[][] strings, int from, Layout layout) {
    if (!lastId.isBefore(id) || from >= strings.length || (strings.length - from) % 2 != 0) {
      throw new IllegalArgumentException("The entry " + id + " is out of order or lacks a string");
    }
    Block block =
        tail != null && tail.accepts(entryBytes(strings, from), layout)
            ? edit(tail)
            : startBlock(id, strings, from);
    block.append(id, strings, from);
    lastId = id;
    length++;
    entriesAdded += entriesAdded < Long.MAX_VALUE ? 1 : 0;
  }

  private Block startBlock(StreamId id, byte[][] strings, int from) {
    Block block = new Block(id, strings, from, owner);
    Block full = tail;
    if (full != null && full.size() == 0) {
      drop(full);
    } else if (full != null) {
      block.expectAsMuchAs(full);
      if (full.hasSlack()) {
        edit(full).shrink();
      }
    }
    blocks.put(id, block, owner);
    tail = block;
    return block;
  }

  /** Whether there was such an entry. */
  public boolean delete(StreamId id) {
    Block block = blocks.floor(id);
    if (block == null || !contains(id)) {
      return false;
    }
    if (block.size() == 1) {
      drop(block);
    } else {
      edit(block).remove(block.countBefore(id), 1);
      length--;
    }
    if (maxDeletedId.isBefore(id)) {
      maxDeletedId = id;
    }
    return true;
  }

  /**
   * Removes entries from the front, and says how many.
   *
   * @param wholeBlocks whether to stop at a block of which some entries are to stay
   * @param limit stops before the block that would take the number past this
   */
  public long trimToLength(long maxLength, boolean wholeBlocks, long limit) {
    long before = length;
    while (length > maxLength) {
      Block head = blocks.first();
      if (head == null || before - length + head.size() > limit) {
        break;
      }
      if (length - head.size() < maxLength) {
        removeFront(head, wholeBlocks ? 0 : (int) (length - maxLength));
        break;
      }
      drop(head);
    }
    return before - length;
  }

  /** As {@link #trimToLength}, for the entries before an id. */
  public long trimBefore(StreamId minId, boolean wholeBlocks, long limit) {
    long before = length;
    Block head = blocks.first();
    for (; head != null && before - length + head.size() <= limit; head = blocks.first()) {
      if (!head.endsBefore(minId)) {
        removeFront(head, wholeBlocks ? 0 : head.countBefore(minId));
        break;
      }
      drop(head);
    }
    return before - length;
  }

  /** As in Redis, the block stays even if this empties it. So only the first block can be empty. */
  private void removeFront(Block head, int count) {
    if (count > 0) {
      edit(head).remove(0, count);
      length -= count;
    }
  }

  private void drop(Block block) {
    blocks.remove(block.base, owner);
    owner.bytes -= block.memory();
    length -= block.size();
    if (block == tail) {
      tail = blocks.floor(StreamId.MAX);
    }
  }

  private Block edit(Block block) {
    if (block.isOwnedBy(owner)) {
      return block;
    }
    Block copy = block.copyFor(owner);
    blocks.put(copy.base, copy, owner);
    if (block == tail) {
      tail = copy;
    }
    return copy;
  }

  public int groupCount() {
    return groups.size();
  }

  /** In the order of their names, for reading only. */
  public Iterable<ConsumerGroup> groups() {
    return groups;
  }

  /** For reading only. */
  public @Nullable ConsumerGroup group(byte[] name) {
    return groups.get(new ByteString(name));
  }

  /** Opens a group for changes. */
  public @Nullable ConsumerGroup editGroup(byte[] name) {
    ConsumerGroup group = group(name);
    if (group != null && group.owner != owner) {
      group = new ConsumerGroup(group, owner);
      groups.put(group.name, group, owner);
    }
    return group;
  }

  /** Adds a group, open for changes, under a name that none has. */
  public ConsumerGroup addGroup(byte[] name, StreamId lastId, long entriesRead) {
    if (group(name) != null) {
      throw new IllegalArgumentException("The stream has that group already");
    }
    ConsumerGroup group = new ConsumerGroup(new ByteString(name), owner);
    group.moveTo(lastId, entriesRead);
    groups.put(group.name, group, owner);
    owner.bytes += group.measure();
    return group;
  }

  /** Whether there was such a group. */
  public boolean removeGroup(byte[] name) {
    ConsumerGroup group = groups.remove(new ByteString(name), owner);
    if (group != null) {
      owner.bytes -= group.measure();
    }
    return group != null;
  }

  /** Throws if the parts disagree. It visits them all. */
  public void checkInvariants() {
    blocks.checkInvariants();
    groups.checkInvariants();
    long bytes = EMPTY_BYTES + blocks.measureNodes() + groups.measureNodes();
    long count = 0;
    StreamId previous = StreamId.MIN;
    for (Block block : blocks) {
      require(block.size() > 0 || block == blocks.first(), "only the first block may be empty");
      for (int i = 0; i < block.size(); previous = block.id(i++)) {
        require(previous.isBefore(block.id(i)), "ids ascend");
        require(blocks.floor(block.id(i)) == block, "an id leads to its block");
      }
      count += block.size();
      bytes += block.memory();
    }
    for (ConsumerGroup group : groups) {
      group.checkInvariants();
      bytes += group.measure();
    }
    require(tail == blocks.floor(StreamId.MAX), "the tail is the last block");
    require(count == length && !lastId.isBefore(previous), "the length and last id are right");
    require(bytes == memory(), "memory is accounted for");
  }
}
