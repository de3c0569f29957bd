package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.script.FunctionLibraries;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * An engine's keys and function libraries at one moment, to be written as an RDB while commands go
 * on. Taking one copies only the directories of the tables; from then until its release, a write
 * copies what it changes.
 */
public final class Snapshot {
  private static final int BUFFER_BYTES = 128 * 1024;
  private static final int BATCH = 64;

  private final Keyspace keyspace;
  private final List<HashTable<Object>> tables;
  private final List<byte[]> libraries;
  private final int version;
  private final long now;
  private final long memory;
  private final boolean compressing;
  private final boolean checksummed;
  private final AccessClock accessClock;
  private final boolean keepsIdleTimes;
  private boolean released;

  @SuppressWarnings("unused") // Written only so that the loads are made.
  private int touched;

  private Snapshot(Core core) {
    keyspace = core.keyspace();
    libraries = core.service(FunctionLibraries.class).sources();
    version =
        ValueWriter.versionFor(
            keyspace.databases().stream().anyMatch(db -> db.partlyExpiring() > 0));
    now = keyspace.now();
    memory = keyspace.memory();
    RdbSettings settings = core.service(RdbSettings.class);
    compressing = settings.compression().get();
    checksummed = settings.checksum().get();
    accessClock = keyspace.accessClock();
    Setting<?> policy = core.config().find("maxmemory-policy");
    keepsIdleTimes = policy != null && policy.text().endsWith("-lru");
    tables = keyspace.snapshot();
  }

  /** Call it with the lock held, and {@link #release} the snapshot whatever happens. */
  public static Snapshot take(Core core) {
    return new Snapshot(core);
  }

  /** Call it with the lock held, once no thread is writing the snapshot. */
  public void release() {
    if (!released) {
      released = true;
      keyspace.releaseSnapshot();
    }
  }

  /**
   * Writes the RDB, from any thread and without the lock. The stream needs no buffer, and is
   * flushed but not closed.
   *
   * @param logBase whether the RDB is the base of an append-only log, which Redis notes in it
   */
  public void writeTo(OutputStream target, boolean logBase) throws IOException {
    if (released) {
      throw new IllegalStateException("The snapshot has been released");
    }
    RdbOutput out = new RdbOutput(target, BUFFER_BYTES, compressing);
    try {
      writeHeader(out, logBase);
      out.libraries(libraries);
      for (int index = 0; index < tables.size(); index++) {
        if (tables.get(index).size() > 0) {
          writeDatabase(out, index, tables.get(index));
        }
      }
      out.oneByte(Markers.END);
      out.finish(checksummed);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    target.flush();
  }

  private void writeHeader(RdbOutput out, boolean logBase) {
    byte[] header = Bytes.of(Markers.MAGIC + "00" + version);
    out.raw(header, 0, header.length);
    out.aux("redis-ver", Bytes.of(Version.REDIS));
    out.aux("redis-bits", Longs.format(Long.SIZE));
    out.aux("ctime", Longs.format(now / 1000));
    out.aux("used-mem", Longs.format(memory));
    out.aux("aof-base", Longs.format(logBase ? 1 : 0));
  }

  /** Entries lie all over the heap. Touching a batch in a tight loop makes the waits overlap. */
  private void writeDatabase(RdbOutput out, int index, HashTable<Object> table) {
    out.oneByte(Markers.DATABASE);
    out.number(index);
    out.oneByte(Markers.SIZES);
    out.number(table.size());
    out.number(table.countWithDeadline());
    ValueWriter values = new ValueWriter(out, version);
    long[] places = new long[BATCH];
    TableCursor cursor = table.cursor();
    for (int left = table.size(); left > 0; left -= BATCH) {
      int count = Math.min(left, BATCH);
      for (int i = 0; i < count && cursor.next(); i++) {
        places[i] = cursor.place();
      }
      touch(table, places, count);
      for (int i = 0; i < count; i++) {
        writeKey(out, values, table, places[i]);
      }
    }
  }

  private void touch(HashTable<Object> table, long[] places, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += table.touch(places[i]);
    }
    touched = sum;
  }

  private void writeKey(RdbOutput out, ValueWriter values, HashTable<Object> table, long place) {
    long deadline = table.deadline(place);
    if (deadline != NO_DEADLINE) {
      out.oneByte(Markers.DEADLINE_MILLIS);
      out.littleEndian(deadline, Long.BYTES);
    }
    writeUsage(out, Entries.stamp(table, place));
    Value value = Entries.value(table, place);
    byte[] array = table.array(place);
    int start = table.start(place);
    out.oneByte(values.encodingOf(value).code);
    out.accept(array, Prefixed.offset(array, start), Prefixed.length(array, start));
    values.write(value);
  }

  /** Reads go on stamping keys, so a stamp may be later than the snapshot. */
  private void writeUsage(RdbOutput out, int stamp) {
    int frequency = accessClock.frequency(stamp, now);
    if (frequency >= 0) {
      out.oneByte(Markers.FREQUENCY);
      out.oneByte(frequency);
    } else if (keepsIdleTimes) {
      long idle = AccessClock.idleSeconds(stamp, now);
      out.oneByte(Markers.IDLE);
      out.number(idle > AccessClock.MASK - TimeUnit.DAYS.toSeconds(1) ? 0 : idle);
    }
  }
}
