package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.script.FunctionLibraries;
import dev.cinnabar.engine.structure.Prefetcher;
import dev.cinnabar.engine.structure.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads an RDB into an engine, all of it or nothing: the keys go into databases of their own, which
 * trade places with the engine's once the checksum has proved right.
 */
public final class RdbLoader {
  private static final int SMALL_KEY_BYTES = 4096;

  private final Core core;
  private final Keyspace staged;
  private final List<byte[]> libraries = new ArrayList<>();

  /** Keys wait here so that their slots can be fetched from memory together. */
  private final List<StoredKey> batch = new ArrayList<>();

  private final Prefetcher prefetcher = new Prefetcher();
  private long libraryBytes;
  private long charged;

  private RdbLoader(Core core) {
    this.core = core;
    Keyspace live = core.keyspace();
    staged = new Keyspace(live.layout());
    staged.setDatabaseCount(live.databases().size());
    staged.setAccessClock(live.accessClock());
    staged.setNow(live.now());
    staged.setLoading(true);
  }

  /**
   * Replaces the engine's keys and function libraries with those of one RDB, and gives the RDB's
   * length. It may take more than that from the stream. Keys and fields that have expired are left
   * out, unless the keyspace {@link Keyspace#isLoading is loading}. Call it with the lock held.
   *
   * @throws RdbException if the RDB is damaged, or holds what this engine cannot load
   * @throws CommandException with the code {@code OOM} if the data does not fit the heap's budget
   */
  public static long load(Core core, InputStream source) throws IOException {
    RdbLoader loader = new RdbLoader(core);
    core.publishMemory();
    try {
      return loader.load(source);
    } finally {
      core.budget().release(loader.charged);
      core.publishMemory();
    }
  }

  private long load(InputStream source) throws IOException {
    boolean verify = core.service(RdbSettings.class).checksum().get();
    long length = RdbReader.read(source, staged.layout(), new Intake(), verify);
    storeBatch();
    installLibraries(length);
    Keyspace live = core.keyspace();
    for (Database db : live.databases()) {
      Database loaded = staged.databases().get(db.index());
      if (db.size() > 0 || loaded.size() > 0) {
        live.swap(db, loaded);
      }
    }
    live.expireDue(0); // Removes nothing, but learns the new deadlines.
    return length;
  }

  /** About how much heap an RDB's data takes once loaded. Finding out takes next to none. */
  public static long heapNeeded(InputStream source) throws IOException {
    return HeapEstimate.of(source);
  }

  private final class Intake implements RdbReader.Listener {
    @Override
    public void key(StoredKey key) throws RdbException {
      if (key.database() >= staged.databases().size()) {
        throw new RdbException(
            "it has keys in database %s: set 'databases' to more than that"
                .formatted(key.database()),
            key.offset());
      }
      if (survivesExpiry(key)) {
        batch.add(key);
        boolean large = key.key().length + key.value().memory() > SMALL_KEY_BYTES;
        if (large || batch.size() == Prefetcher.CAPACITY) {
          storeBatch();
        }
      }
    }

    @Override
    public void library(byte[] source) {
      libraries.add(source);
      libraryBytes += Sizes.of(source) + Sizes.REFERENCE;
      charge();
    }

    @Override
    public void reserve(long bytes) {
      core.budget().require(bytes);
    }
  }

  private boolean survivesExpiry(StoredKey key) {
    Keyspace live = core.keyspace();
    if (live.hasPassed(key.value().nextDeadline())) {
      key.value().removeDue(live.now(), Integer.MAX_VALUE);
    }
    return !live.isDue(key.deadline()) && !key.value().isEmpty();
  }

  private void storeBatch() throws RdbException {
    for (StoredKey key : batch) {
      prefetcher.add(databaseOf(key).table(), key.key(), 0, key.key().length);
    }
    prefetcher.fetch();
    for (StoredKey key : batch) {
      store(key);
    }
    batch.clear();
    charge();
  }

  private void store(StoredKey key) throws RdbException {
    Database db = databaseOf(key);
    int before = db.size();
    db.store(key.key(), key.value(), key.deadline(), null);
    if (db.size() == before) {
      throw new RdbException("a database has a key twice", key.offset());
    }
    key.usage().applyTo(staged, db, key.key());
  }

  private Database databaseOf(StoredKey key) {
    return staged.databases().get(key.database());
  }

  private void charge() {
    long growth = staged.memory() + libraryBytes - charged;
    if (growth > 0) {
      core.budget().require(growth);
      core.budget().charge(growth);
      charged += growth;
    }
  }

  private void installLibraries(long offset) throws RdbException {
    try {
      core.service(FunctionLibraries.class).restore(libraries, FunctionLibraries.Policy.FLUSH);
    } catch (CommandException refused) {
      if (refused.code().equals("OOM")) {
        throw refused;
      }
      throw new RdbException("a function library does not load: " + refused.getMessage(), offset);
    }
  }
}
