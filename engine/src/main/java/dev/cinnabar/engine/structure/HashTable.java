package dev.cinnabar.engine.structure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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

  private static final int OBJECT_BYTES = 112;
  private static final int BLIND_PICKS = 64;

  private final long seed;
  final Directory directory;
  private int size;
  private int withDeadline;
  private long earliest = Value.NEVER;
  private long entryBytes;

  public HashTable(long seed) {
    this(seed, 0);
  }

  /** A table that need not grow until it has about this many entries. */
  public HashTable(long seed, int expectedSize) {
    this(seed, new Directory(expectedSize));
  }

  private HashTable(long seed, Directory directory) {
    this.seed = seed;
    this.directory = directory;
  }

  public int size() {
    return size;
  }

  /** The heap that the table and its entries' arrays take. */
  public long memory() {
    return OBJECT_BYTES + directory.memory() + entryBytes;
  }

  int hash(byte[] key, int offset, int length) {
    return (SeededHash.of(key, offset, length, seed) | Integer.MIN_VALUE) & ~Segment.SHARED;
  }

  public long find(byte[] key) {
    return find(key, 0, key.length);
  }

  public long find(byte[] key, int offset, int length) {
    int hash = hash(key, offset, length);
    int cell = directory.cellOf(hash);
    Segment segment = directory.segment(cell);
    for (int slot = segment.seek(hash); segment.hasHash(slot, hash); slot++) {
      if (Prefixed.matches(Headed.head(entryIn(segment, slot)), 0, key, offset, length)) {
        return place(cell, slot);
      }
    }
    return hash;
  }

  public @Nullable E get(byte[] key) {
    long place = find(key);
    return place < 0 ? null : entry(place);
  }

  public E entry(long place) {
    return entryIn(directory.segment(cell(place)), slot(place));
  }

  @SuppressWarnings("unchecked") // Only entries of type E are ever stored.
  E entryIn(Segment segment, int slot) {
    return (E) Objects.requireNonNull(segment.entries[slot]);
  }

  /** Adds the entry whose key {@link #find} did not find, and returns its place. */
  public long insert(long absent, E entry) {
    int hash = (int) absent;
    int cell = directory.makeRoom(hash);
    size++;
    entryBytes += Sizes.of(Headed.head(entry));
    return place(cell, directory.segment(cell).insert(hash, entry));
  }

  /** Puts an entry with the same key in a place. The deadline stays. */
  public void replace(long place, E entry) {
    entryBytes += Sizes.of(Headed.head(entry)) - Sizes.of(Headed.head(entry(place)));
    Segment segment = directory.writable(cell(place));
    segment.entries[slot(place)] = entry;
    segment.hashes[slot(place)] &= ~Segment.SHARED;
  }

  public void remove(long place) {
    size--;
    withDeadline -= deadline(place) == NO_DEADLINE ? 0 : 1;
    entryBytes -= Sizes.of(Headed.head(entry(place)));
    directory.writable(cell(place)).remove(slot(place));
    directory.tidy(cell(place));
  }

  /** Whether a copy may hold this entry too. If so, replace it instead of changing it. */
  public boolean isShared(long place) {
    return directory.isShared(cell(place), slot(place));
  }

  /** A table that sees none of this one's later changes, for the price of the directory. */
  public HashTable<E> copy() {
    HashTable<E> copy = new HashTable<>(seed, directory.copy());
    copy.size = size;
    copy.withDeadline = withDeadline;
    copy.earliest = earliest;
    copy.entryBytes = entryBytes;
    return copy;
  }

  /** Declares that no copy is in use any more, so that writes need not copy. */
  public void reclaim() {
    directory.reclaim();
  }

  public long deadline(long place) {
    return directory.segment(cell(place)).deadline(slot(place));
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
        for (int slot = 0; slot < segment.hashes.length; slot++) {
          long deadline = segment.deadline(slot);
          if (deadline > now) {
            segment.earliest = Math.min(segment.earliest, deadline);
          } else if (deadline != NO_DEADLINE) {
            due.add(new Due(Prefixed.copy(Headed.head(entryIn(segment, slot)), 0), deadline));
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
    for (int i = 0; i < BLIND_PICKS; i++) {
      int cell = random.nextInt(directory.cells());
      int slot = random.nextInt(directory.longestSegment());
      int[] hashes = directory.segment(cell).hashes;
      if (slot < hashes.length && hashes[slot] != 0 && directory.isFirstCell(cell)) {
        return place(cell, slot);
      }
    }
    return nth(random.nextInt(size));
  }

  private long nth(int index) {
    int cell = 0;
    int rest = index;
    for (; rest >= directory.segment(cell).count; cell = directory.after(cell)) {
      rest -= directory.segment(cell).count;
    }
    int[] hashes = directory.segment(cell).hashes;
    int slot = 0;
    for (; hashes[slot] == 0 || rest > 0; slot++) {
      rest -= hashes[slot] == 0 ? 0 : 1;
    }
    return place(cell, slot);
  }

  /** Walks all entries. The table must not change meanwhile. */
  public TableCursor<E> cursor() {
    return scan(0, Long.MAX_VALUE);
  }

  /** Walks about {@code count} entries from where an earlier scan stopped, or from 0. */
  public TableCursor<E> scan(long position, long count) {
    return new TableCursor<>(this, position, count);
  }

  private static long place(int cell, int slot) {
    return (long) cell << Integer.SIZE | slot;
  }

  private static int cell(long place) {
    return (int) (place >>> Integer.SIZE);
  }

  private static int slot(long place) {
    return (int) place;
  }
}
