package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.keyspace.Replacement;
import dev.cinnabar.engine.script.FunctionLibraries;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Loads an RDB into an engine: all of it, once the checksum has proved right, or nothing. */
public final class RdbLoader {
  private static final long CHARGE_FROM_BYTES = 16 * 1024;

  private final Core core;
  private final Keyspace keyspace;
  private final Replacement replacement;
  private final List<byte[]> libraries = new ArrayList<>();
  private long libraryBytes;
  private long charged;

  private RdbLoader(Core core) {
    this.core = core;
    keyspace = core.keyspace();
    replacement = new Replacement(keyspace);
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
    RdbInput in = new RdbInput(source, core.budget()::require);
    Records.read(in, new Intake(in), verify);
    long length = in.offset();
    requireDistinct(replacement.finish(), length);
    installLibraries(length);
    replacement.install();
    return length;
  }

  /** About how much heap an RDB's data takes once loaded. Finding out takes next to none. */
  public static long heapNeeded(InputStream source) throws IOException {
    return HeapEstimate.of(source);
  }

  private final class Intake implements Records.Contents {
    private final RdbInput in;
    private final ValueReader values;

    Intake(RdbInput in) {
      this.in = in;
      values = new ValueReader(in, keyspace.layout());
    }

    @Override
    public void readKey(int database, Encoding encoding, long deadline, Usage usage)
        throws IOException {
      byte[] key = in.key();
      Value value = values.read(encoding);
      if (database >= keyspace.databases().size()) {
        throw in.damage(
            "it has keys in database %s: set 'databases' to more than that".formatted(database));
      }
      if (keyspace.hasPassed(value.nextDeadline())) {
        value.removeDue(keyspace.now(), Integer.MAX_VALUE);
      }
      if (!keyspace.isDue(deadline) && !value.isEmpty()) {
        requireDistinct(
            replacement.add(database, key, value, deadline, usage.stamp(keyspace)), in.offset());
        charge();
      }
    }

    @Override
    public void readLibrary() throws IOException {
      byte[] source = in.string();
      libraries.add(source);
      libraryBytes += Sizes.of(source) + Sizes.REFERENCE;
      charge();
    }
  }

  private static void requireDistinct(boolean distinct, long offset) throws RdbException {
    if (!distinct) {
      throw new RdbException("a database has a key twice", offset);
    }
  }

  private void charge() {
    long growth = replacement.memory() + libraryBytes - charged;
    if (growth >= CHARGE_FROM_BYTES) {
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
