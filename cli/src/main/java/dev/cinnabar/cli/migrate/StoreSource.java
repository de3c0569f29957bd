package dev.cinnabar.cli.migrate;

import static dev.cinnabar.cli.migrate.MigrationException.sourceChanged;

import dev.cinnabar.cli.tool.Address;
import dev.cinnabar.cli.tool.FrozenDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server, a Cluster or a data directory. */
final class StoreSource implements Source {
  private final Store store;
  private final @Nullable FrozenDirectory directory;
  private final @Nullable FileStamps stamps;
  private final Statistics atStart;

  private StoreSource(
      Store store, @Nullable FrozenDirectory directory, @Nullable FileStamps stamps) {
    this.store = store;
    this.directory = directory;
    this.stamps = stamps;
    atStart = store.atStart();
  }

  static StoreSource open(Address address) throws IOException {
    Path path = address.path();
    if (path == null) {
      return new StoreSource(Store.open(address), null, null);
    }
    FrozenDirectory directory = new FrozenDirectory(path);
    try {
      FileStamps stamps = new FileStamps(path, directory.contents());
      return new StoreSource(Store.of(address, directory.load()), directory, stamps);
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  @Override
  public SortedMap<Integer, Long> sizes() {
    return atStart.sizes();
  }

  @Override
  public Libraries libraries() {
    Libraries libraries = new Libraries();
    store.primaries().forEach(libraries::addAllOf);
    return libraries;
  }

  @Override
  public void read(Set<Integer> databases, BiConsumer<Integer, Batch> batches) {
    for (int number : databases) {
      Database database = store.database(number);
      database.scan(keys -> batches.accept(number, taker -> fetch(database, keys, taker)));
    }
  }

  /** A key may have expired since it was listed. */
  private static void fetch(Database database, List<byte[]> keys, Consumer<List<Item>> taker) {
    database.read(
        keys,
        key -> key,
        true,
        (asked, items) -> taker.accept(items.stream().filter(Item::exists).toList()));
  }

  @Override
  public long now() {
    return store.now();
  }

  @Override
  public boolean sharesServerWith(Store target) {
    return !Collections.disjoint(atStart.servers(), target.atStart().servers());
  }

  @Override
  public void requireUnchanged(Store target) {
    if (stamps != null) {
      stamps.requireUnchanged();
      return;
    }
    Statistics now = store.statistics();
    if (!now.continues(atStart)) {
      throw sourceChanged("it restarted, failed over or had its statistics reset");
    }
    if (now.evictions() > atStart.evictions()) {
      throw sourceChanged("it evicted keys");
    }
    SortedMap<String, Long> writes = now.callsSince(atStart);
    writes.keySet().removeIf(command -> !store.isWrite(command));
    long own = sharesServerWith(target) ? target.writesSent() : 0;
    if (writes.values().stream().mapToLong(Long::longValue).sum() > own) {
      throw sourceChanged("it ran the write commands " + writes);
    }
  }

  @Override
  public List<String> remarks() {
    return directory == null ? List.of() : directory.remarks();
  }

  @Override
  public void close() throws IOException {
    try (directory) {
      store.close();
    }
  }
}
