package dev.cinnabar.cli.migrate;

import dev.cinnabar.cli.tool.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What is migrated. It is only read, and may be read any number of times. */
interface Source extends AutoCloseable {
  /** Some keys of one database. They are fetched by the thread that takes them. */
  interface Batch {
    void fetch(Consumer<List<Item>> items);
  }

  static Source open(Address address) throws IOException {
    Path path = address.path();
    return path != null && Files.isRegularFile(path)
        ? new SnapshotSource(path)
        : StoreSource.open(address);
  }

  /** How many keys each database had on opening, if it had any. */
  SortedMap<Integer, Long> sizes();

  Libraries libraries();

  /** Lists all keys of these databases, each batch with its database's number. */
  void read(Set<Integer> databases, BiConsumer<Integer, Batch> batches);

  /** The time by which its keys expire, in Unix milliseconds. */
  long now();

  boolean sharesServerWith(Store target);

  /** Throws if anything but this migration has written to it since it was opened. */
  void requireUnchanged(Store target);

  /** What the user should know of what was read. */
  List<String> remarks();

  @Override
  void close() throws IOException;
}
