package dev.cinnabar.engine.structure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The one hash table: of keys, of a large hash's fields, and of the members of large sets.
 *
 * <p>It never pauses, since it grows and shrinks by one {@link Segment} of a few thousand slots at
 * a time. Entries are kept in the order of their hashes, so a scan's cursor is simply the next hash
 * and stays good whatever happens to the table. Each table has its own seed, or filling one from a
 * scan of another would pile all entries onto one slot. A {@link #copy} shares every segment.
 *
 * <p>Of a short entry only the bytes are kept, in an {@link Arena}. Others stay objects.
 *
 * <p>An entry may have a deadline. Deadlines lie beside the hashes, and each segment knows its
 * earliest, so what is due is found without an index and without touching an entry.
 *
 * <p>{@link #find} gives a <i>place</i>, which is negative if the key is absent. An insert or a
 * removal outdates every place of a present key.
 *
 * @param <E> a {@code byte[]} that starts with its {@link Prefixed} key, or a {@link Headed}
 */
public final class HashTable<E> {
  public static final long NO_DEADLINE = 0;

  private static final int OBJECT_BYTES = 256;

  private final long seed;
  final Directory directory;
  final Arena arena;
  private boolean compactsOnRequest;
  private int size;
  private int withDeadline;
  private long earliest = Value.NEVER;
  private long objectBytes;

  public HashTable(long seed) {
    this(seed, 0);
  }

  /** A table that need not grow until it has about this many entries. */
  public HashTable(long seed, int expectedSize) {
    this(seed, new Directory(expectedSize), new Arena());
  }

  private HashTable(long seed, Directory directory, Arena arena) {
    this.seed = seed;
    this.directory = directory;
    this.arena = arena;
  }

  public Arena arena() {
    return arena;
  }

  /**
   * Has entries stay at their addresses until {@link #compact} is called, for an owner that keeps
   * addresses too.
   */
  public HashTable<E> compactingOnRequest() {
    compactsOnRequest = true;
    return this;
  }

  /** Does the moving that some removals and replacements have called for. */
  public void compact(int changes, Compaction.Listener listener) {
    for (int i = 0; i < changes && arena.isWasteful(); i++) {
      new Compaction(this, listener).step();
    }
  }

  private void leftHole() {
    if (!compactsOnRequest) {
      compact(1, (from, to) -> {});
    }
  }

  public int size() {
    return size;
  }

  /**
   * The heap that the table and its entries take. The arena's holes are left out, so that each
   * removal shows, which eviction relies on.
   */
  public long memory() {
    return slotMemory() + arena.memory() + objectBytes;
  }

  /** The heap that the table takes without its entries. */
  public long slotMemory() {
    return OBJECT_BYTES + directory.memory();
  }

  int hash(byte[] key, int offset, int length) {
    return (SeededHash.of(key, offset, length, seed) | Integer.MIN_VALUE) & ~Segment.SHARED;
  }

  /** The hash of the entry that starts at a position. */
  int hashOfEntry(byte[] array, int start) {
    return hash(array, Prefixed.offset(array, start), Prefixed.length(array, start));
  }

  public long find(byte[] key) {
    return find(key, 0, key.length);
  }

  public long find(byte[] key, int offset, int length) {
    return find(hash(key, offset, length), key, offset, length);
  }

  long find(int hash, byte[] key, int offset, int length) {
    int cell = directory.cellOf(hash);
    Segment segment = directory.segment(cell);
    for (int slot = segment.seek(hash); segment.hash(slot) == hash; slot++) {
      int start = Arena.start(segment.address(slot));
      if (Prefixed.matches(arrayIn(segment, slot), start, key, offset, length)) {
        return place(cell, slot);
      }
    }
    return hash;
  }

  /** As {@link #find}, but quicker if the key is still in a place where it was. */
  public long findAgain(byte[] key, long place) {
    boolean there =
        place >= 0
            && cell(place) < directory.cells()
            && slot(place) < segment(place).slots()
            && segment(place).hash(slot(place)) != 0
            && Prefixed.matches(array(place), start(place), key, 0, key.length);
    return there ? place : find(key);
  }

  /** The array that holds an entry, or its head, from {@link #start} to {@link #end}. */
  public byte[] array(long place) {
    return arrayIn(segment(place), slot(place));
  }

  byte[] arrayIn(Segment segment, int slot) {
    int address = segment.address(slot);
    return address == Arena.NONE
        ? Headed.head(requireNonNull(segment.object(slot)))
        : arena.chunk(address);
  }

  /** The entry's address in the {@link #arena}, or {@link Arena#NONE} if it is an object. */
  public int address(long place) {
    return segment(place).address(slot(place));
  }

  public int start(long place) {
    return Arena.start(address(place));
  }

  public int end(long place) {
    return endIn(segment(place), slot(place));
  }

  private int endIn(Segment segment, int slot) {
    int address = segment.address(slot);
    return address == Arena.NONE
        ? arrayIn(segment, slot).length
        : Arena.start(address) + arena.length(address);
  }

  /** Loads both ends of an entry, for those who want it in the cache. */
  public int touch(long place) {
    return array(place)[end(place) - 1];
  }

  /** A copy of an entry's key. */
  public byte[] key(long place) {
    return Prefixed.copy(array(place), start(place));
  }

  /** The entry as it was given, or null if only its bytes were kept. */
  @SuppressWarnings("unchecked") // Only entries of type E are ever stored.
  public @Nullable E object(long place) {
    return (E) segment(place).object(slot(place));
  }

  /** The {@link #object}, or else a copy of the bytes, whose changes the table does not see. */
  @SuppressWarnings("unchecked") // Only the bytes of an E that is an array are ever kept.
  public E entry(long place) {
    return address(place) == Arena.NONE
        ? requireNonNull(object(place))
        : (E) Arrays.copyOfRange(array(place), start(place), end(place));
  }

  /** Adds the entry whose key {@link #find} did not find, and returns its place. */
  public long insert(long absent, E entry) {
    int address = store(entry);
    return link((int) absent, address, address == Arena.NONE ? entry : null);
  }

  /** Copies an entry into the arena, or counts it as an object and gives no address. */
  int store(E entry) {
    int address = entry instanceof byte[] bytes ? arena.add(bytes, 0, bytes.length) : Arena.NONE;
    objectBytes += address == Arena.NONE ? Sizes.of(Headed.head(entry)) : 0;
    return address;
  }

  /** Gives a slot to an entry that has been stored. */
  long link(int hash, int address, @Nullable Object object) {
    int cell = directory.makeRoom(hash);
    int slot = directory.segment(cell).insert(hash);
    directory.set(cell, slot, hash, address, object);
    size++;
    return place(cell, slot);
  }

  /** Puts an entry with the same key in a place. The deadline stays. */
  public void replace(long place, E entry) {
    int old = address(place);
    if (old == Arena.NONE && entry == object(place)) {
      return;
    }
    if (old != Arena.NONE
        && entry instanceof byte[] bytes
        && bytes.length == arena.length(old)
        && !isShared(place)) {
      System.arraycopy(bytes, 0, arena.chunk(old), Arena.start(old), bytes.length);
      return;
    }
    discard(place);
    int address = store(entry);
    int hash = segment(place).hash(slot(place));
    directory.set(cell(place), slot(place), hash, address, address == Arena.NONE ? entry : null);
    leftHole();
  }

  public void remove(long place) {
    size--;
    withDeadline -= deadline(place) == NO_DEADLINE ? 0 : 1;
    discard(place);
    directory.writable(cell(place)).remove(slot(place));
    directory.tidy(cell(place));
    leftHole();
  }

  private void discard(long place) {
    if (address(place) == Arena.NONE) {
      objectBytes -= Sizes.of(array(place));
    } else {
      arena.remove(address(place));
    }
  }

  /** Whether a copy may hold this entry too. If so, replace it instead of changing it. */
  public boolean isShared(long place) {
    return directory.isShared(cell(place), slot(place));
  }

  /** A table that sees none of this one's later changes, for the price of the directory. */
  public HashTable<E> copy() {
    HashTable<E> copy = new HashTable<>(seed, directory.copy(), arena.copy());
    copy.compactsOnRequest = compactsOnRequest;
    copy.size = size;
    copy.withDeadline = withDeadline;
    copy.earliest = earliest;
    copy.objectBytes = objectBytes;
    return copy;
  }

  /** Declares that no copy is in use any more, so that writes need not copy. */
  public void reclaim() {
    directory.reclaim();
  }

  public long deadline(long place) {
    return segment(place).deadline(slot(place));
  }

  public void setDeadline(long place, long deadline) {
    long old = deadline(place);
    if (old != deadline) {
      withDeadline += (deadline == NO_DEADLINE ? 0 : 1) - (old == NO_DEADLINE ? 0 : 1);
      earliest = deadline == NO_DEADLINE ? earliest : Math.min(earliest, deadline);
      directory.setDeadline(cell(place), slot(place), deadline);
    }
  }

  public int countWithDeadline() {
    return withDeadline;
  }

  /** No deadline is before this time, which is {@link Value#NEVER} if there is none. */
  public long nextDeadline() {
    return withDeadline == 0 ? Value.NEVER : earliest;
  }

  /**
   * The keys whose deadline has come, earliest first. It stops at the end of the segment in which
   * it reaches the limit. The caller must remove each key or set another deadline for it.
   */
  public List<byte[]> due(long now, int limit) {
    record Due(byte[] key, long deadline) {}
    List<Due> due = new ArrayList<>();
    earliest = Value.NEVER;
    for (int cell = 0; cell < directory.cells(); cell = directory.after(cell)) {
      Segment segment = directory.segment(cell);
      if (segment.earliest <= now && due.size() < limit) {
        segment = directory.writable(cell);
        segment.earliest = Value.NEVER;
        for (int slot = 0; slot < segment.slots(); slot++) {
          long deadline = segment.deadline(slot);
          if (deadline > now) {
            segment.earliest = Math.min(segment.earliest, deadline);
          } else if (deadline != NO_DEADLINE) {
            due.add(new Due(key(place(cell, slot)), deadline));
          }
        }
      }
      earliest = Math.min(earliest, segment.earliest);
    }
    due.sort(Comparator.comparingLong(Due::deadline));
    return due.stream().map(Due::key).toList();
  }

  /** The place of an entry picked uniformly, in a table that is not empty. */
  public long random(RandomGenerator random) {
    return UniformPick.from(directory, size, random);
  }

  /** Walks all entries. The table must not change meanwhile. */
  public TableCursor cursor() {
    return scan(0, Long.MAX_VALUE);
  }

  /** Walks about {@code count} entries from where an earlier scan stopped, or from 0. */
  public TableCursor scan(long position, long count) {
    return new TableCursor(this, position, count);
  }

  private Segment segment(long place) {
    return directory.segment(cell(place));
  }

  static long place(int cell, int slot) {
    return (long) cell << Integer.SIZE | slot;
  }

  private static int cell(long place) {
    return (int) (place >>> Integer.SIZE);
  }

  private static int slot(long place) {
    return (int) place;
  }
}
